about { "The built-in chaser: it only steps towards you", map = "ambush", count = 8, trail = 60 }
param("insight", 0, { min = 0, max = 16777216, unit = "cells",
                      help = "It follows the shortest route if that is no longer than this" })
preset("perfect", { insight = 16777216 })

local function sign(n)
  return n > 0 and 1 or n < 0 and -1 or 0
end

function choose(me)
  local across, down = target.x - me.x, target.y - me.y
  if p.insight > 0 then
    local steps, dx, dy = route(me.x, me.y, target.x, target.y)
    if steps and steps <= p.insight then
      why("the shortest route, of %d steps, is within its insight", steps)
      return dx, dy
    end
  end

  -- It closes the wider gap first; north and south win a tie.
  local dx, dy, other_dx, other_dy = 0, sign(down), sign(across), 0
  if math.abs(across) > math.abs(down) then
    dx, dy, other_dx, other_dy = other_dx, other_dy, dx, dy
  end
  if open(me.x + dx, me.y + dy) then
    why("you are %d across and %d down, and the way is open", across, down)
    return dx, dy
  end
  why("a wall is in the way, so it tries the other gap, if there is one")
  return other_dx, other_dy
end
