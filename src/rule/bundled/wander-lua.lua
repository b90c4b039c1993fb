about { "The built-in wanderer: it feels ahead and turns from walls",
        map = "gallery", count = 10, trail = 90 }
param("speed", 2.8125, { min = 0, max = 60, unit = "cells/s", help = "How fast it moves" })
param("ray", 1, { min = 0, max = 32, unit = "cells", help = "How far ahead it feels for walls" })
param("turn", 16, { min = -180, max = 180, unit = "degrees", help = "Its turn when it feels one" })
param("chance", 0.2, { min = 0, max = 1, unit = "share", help = "Of ticks with a random turn" })
param("jitter", 15, { min = 0, max = 180, unit = "degrees", help = "The largest random turn" })
preset("wary", { ray = 3, turn = 5, jitter = 8 })
field("heading", 0)
state("cruising", { colour = 51 })
state("turning", { colour = 220 })

function spawn(me)
  me.heading = math.random() * 360
end

function step(me)
  local heading = me.heading
  move(along(heading, p.speed * dt))
  local wall = ray(me.x, me.y, heading, p.ray)
  if wall then
    why("its ray met a wall %.2f cells ahead", wall)
    heading = heading + p.turn
  end
  if math.random() < p.chance then
    why("it turned at random")
    heading = heading + (2 * math.random() - 1) * p.jitter
  end
  me.state = wall and "turning" or "cruising"
  me.heading = heading % 360
end
