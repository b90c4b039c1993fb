about { "Birds keep apart, line up and close ranks, and scatter from you",
        map = "pond", count = 40, trail = 20 }
param("speed", 6, { min = 0, max = 60, unit = "cells/s", help = "How fast it flies" })
param("turn", 5, { min = 0, max = 180, unit = "degrees", help = "Its sharpest turn in a tick" })
param("sight", 5, { min = 0, max = 32, unit = "cells", help = "How far it sees other birds" })
param("room", 1.5, { min = 0, max = 8, unit = "cells", help = "Nearer birds push it away" })
param("align", 1, { min = 0, max = 10, unit = "weight", help = "The pull of their headings" })
param("gather", 0.3, { min = 0, max = 10, unit = "weight", help = "The pull of their places" })
param("fear", 4, { min = 0, max = 32, unit = "cells", help = "How near it lets you come" })
preset("gnats", { align = 0, gather = 1, turn = 12 })
field("heading", 0)
state("flocking", { colour = 117 })
state("alone", { colour = 250 })
state("scared", { colour = 220 })

function spawn(me)
  me.heading = math.random() * 360
end

function step(me)
  local x, y = along(me.heading) -- the sum of all that pulls it
  local others = near(p.sight, 7)
  for _, other in ipairs(others) do
    local pull = other.distance < p.room and -6 * (1 - other.distance / p.room) or p.gather
    local to_x, to_y = along(angle(other.x - me.x, other.y - me.y), pull)
    local with_x, with_y = along(other.heading, p.align)
    x, y = x + to_x + with_x, y + to_y + with_y
  end
  why("birds in sight: %d", #others)
  me.state = #others > 0 and "flocking" or "alone"
  if (me.x - target.x) ^ 2 + (me.y - target.y) ^ 2 < p.fear ^ 2 then
    why("it flies straight from you")
    me.state, x, y = "scared", me.x - target.x, me.y - target.y
  end

  local turn = (angle(x, y) - me.heading + 180) % 360 - 180
  if ray(me.x, me.y, me.heading, 3) then
    why("a wall is ahead, so it turns to the clearer side")
    local left, right = ray(me.x, me.y, me.heading - 40, 6), ray(me.x, me.y, me.heading + 40, 6)
    turn = (left or 6) > (right or 6) and -180 or 180
  end
  me.heading = (me.heading + math.max(-p.turn, math.min(p.turn, turn))) % 360
  if not move(along(me.heading, p.speed * dt)) then me.heading = (me.heading + 180) % 360 end
end
