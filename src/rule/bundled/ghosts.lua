about { "Four maze ghosts that never turn back, each with its own aim",
        map = "maze", count = 4, trail = 50 }
param("speed", 5, { min = 0, max = 60, unit = "cells/s", help = "How fast it glides" })
param("lead", 4, { min = 0, max = 32, unit = "cells", help = "How far ahead the ambusher aims" })
param("nerve", 8, { min = 0, max = 64, unit = "cells", help = "How near the shy one dares come" })
param("aim", 0, { min = 0, max = 4, unit = "number", help = "1 to 4 gives all that aim; 0 mixes" })
field("dx", 0)
field("dy", 0)
state("hunter", { glyph = "H", colour = 203 })
state("ambusher", { glyph = "A", colour = 213 })
state("flanker", { glyph = "F", colour = 51 })
state("shy", { glyph = "S", colour = 214 })

local aims = { "hunter", "ambusher", "flanker", "shy" }
local ways = { { 0, -1 }, { -1, 0 }, { 0, 1 }, { 1, 0 } } -- the earlier wins a tie

local function goal(me)
  local x, y = target.x, target.y
  if me.state == "ambusher" then return x + p.lead * target.dx, y + p.lead * target.dy end
  if me.state == "flanker" then -- your far side, as the nearest ghost, or itself, sees it
    local other = near(12, 1)[1] or me
    return 2 * x - other.x, 2 * y - other.y
  end
  if me.state == "shy" and (x - me.x) ^ 2 + (y - me.y) ^ 2 < p.nerve ^ 2 then return 0, height end
  return x, y
end

function spawn(me)
  me.state = aims[math.floor(p.aim)] or aims[me.id % 4 + 1] -- without me.id, traps are exact
end

function choose(me)
  spawn(me) -- so that tuning the aim acts at once
  local x, y = goal(me)
  local dx, dy, least = -me.dx, -me.dy, math.huge -- only a dead end turns it back
  for _, way in ipairs(ways) do
    local to_x, to_y = me.x + way[1], me.y + way[2]
    local gap = (x - to_x) ^ 2 + (y - to_y) ^ 2
    if gap < least and open(to_x, to_y) and (way[1] ~= -me.dx or way[2] ~= -me.dy) then
      dx, dy, least = way[1], way[2], gap
    end
  end
  why("it aims at %d,%d, and takes the way on that lies nearest to it", x // 1, y // 1)
  mark(x, y)
  me.dx, me.dy = dx, dy
  return dx, dy
end
