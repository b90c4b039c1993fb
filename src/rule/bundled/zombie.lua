about { "It has a body, shuffles straight at you, and slides along walls",
        map = "yard", count = 14, trail = 90 }
param("speed", 2.5, { min = 0, max = 60, unit = "cells/s", help = "How fast it shuffles" })
param("radius", 0.4, { min = 0, max = 0.5, unit = "cells", help = "Half the side of its body" })
param("room", 1.5, { min = 0, max = 8, unit = "cells", help = "Nearer zombies push it away" })
preset("thin", { radius = 0.05 })
state("shuffling", { glyph = "Z", colour = 120 })
state("sliding", { glyph = "Z", colour = 220 })
state("stuck", { glyph = "z", colour = 203 })

function step(me)
  local dx, dy = along(angle(target.x - me.x, target.y - me.y))
  for _, other in ipairs(near(p.room, 4)) do
    local push = 3 * (1 - other.distance / math.max(p.room, 0.01))
    local away_x, away_y = along(angle(me.x - other.x, me.y - other.y), push)
    dx, dy = dx + away_x, dy + away_y
  end
  local stride = p.speed * dt / math.max(1, math.sqrt(dx ^ 2 + dy ^ 2))
  dx, dy = dx * stride, dy * stride

  -- A move is made whole or not at all, so sliding is a move on each axis.
  if move(dx, dy) then
    why("nothing is in the way of its body")
    me.state = "shuffling"
  elseif move(dx, 0) and math.abs(dx) > stride / 10
      or move(0, dy) and math.abs(dy) > stride / 10 then
    why("a wall stops one part of its move, and it makes the other")
    me.state = "sliding"
  else
    why("a wall lies square across its way")
    me.state = "stuck"
  end
end
