about { "The built-in glow worm: it closes in on you, and shies away",
        map = "cave", count = 24, flies = true, light = 5, trail = 0 }
param("speed", 7, { min = 0, max = 120, unit = "cells/s", help = "How fast it flies" })
param("jitter", 0.22, { min = 0, max = 8, unit = "cells", help = "Its largest random shift" })
param("chain", 1, { min = 1, max = 1000, unit = "worms", help = "At 1, all follow you" })
param("near", 1.25, { min = 0, max = 256, unit = "cells", help = "Nearer than this, it retreats" })
param("far", 6, { min = 0, max = 256, unit = "cells", help = "Farther, it approaches again" })
preset("chain", { chain = 12, jitter = 0.04, near = 0.75, far = 0.75 })
state("approaching", { glyph = "*", colour = 230 })
state("retreating", { glyph = "*", colour = 228 })

function step(me)
  local leader = me.id % math.floor(p.chain) > 0 and agent(me.id - 1) or target
  local dx, dy = leader.x - me.x, leader.y - me.y
  local gap = math.sqrt(dx ^ 2 + dy ^ 2)

  -- Between the two distances it keeps its course, which makes the swarm breathe.
  if gap < p.near then
    me.state = "retreating"
  elseif gap > p.far or p.near == 0 then
    me.state = "approaching"
  end
  why("its leader is %.2f cells off, and it turns at %g and %g", gap, p.near, p.far)
  local stride = p.speed * dt
  move(along(angle(dx, dy), me.state == "retreating" and -stride or math.min(stride, gap)))
  move((2 * math.random() - 1) * p.jitter, (2 * math.random() - 1) * p.jitter)
end
