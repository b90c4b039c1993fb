about { "It creeps up to watch you, flees if you near, and gets cornered",
        map = "ambush", count = 10, solid = true }
param("speed", 3, { min = 0, max = 60, unit = "cells/s", help = "How fast it creeps" })
param("run", 8, { min = 0, max = 60, unit = "cells/s", help = "How fast it flees" })
param("fear", 6, { min = 0, max = 64, unit = "steps", help = "Nearer than this, it flees" })
param("margin", 3, { min = 0, max = 64, unit = "steps", help = "How much farther off it watches" })
state("watching", { glyph = "c", colour = 117 })
state("creeping", { glyph = "c", colour = 109 })
state("fleeing", { glyph = "C", colour = 220 })
state("cornered", { glyph = "!", colour = 203 })

local ways = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

function choose(me)
  local steps, towards_x, towards_y = route(me.x, me.y, target.x, target.y)
  why("you are %s steps away", steps or "any number of")
  if steps and steps > p.fear + p.margin then
    me.state = "creeping"
    return towards_x, towards_y
  elseif not steps or steps >= p.fear then
    me.state = "watching"
    return
  end

  -- Every route here ends at you, so one flood answers them all.
  local best, farthest = nil, 0
  for _, way in ipairs(ways) do
    local x, y = me.x + way[1], me.y + way[2]
    local gap = (target.x - x) ^ 2 + (target.y - y) ^ 2
    if gap > farthest and free(x, y) and route(x, y, target.x, target.y) > steps then
      best, farthest = way, gap
    end
  end
  me.state = best and "fleeing" or "cornered"
  if best then return best[1], best[2], p.run end
  why("no free cell beside it is farther")
end
