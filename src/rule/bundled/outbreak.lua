about { "A sickness passes from walker to walker, in waves as immunity fades",
        map = "gallery", count = 130, trail = 0 }
param("speed", 2, { min = 0, max = 60, unit = "cells/s", help = "How fast it walks" })
param("cases", 3, { min = 0, max = 1000, unit = "agents", help = "How many begin sick" })
param("reach", 1.5, { min = 0, max = 16, unit = "cells", help = "How far the sickness jumps" })
param("risk", 2, { min = 0, max = 60, unit = "per s", help = "Of catching it from each case" })
param("illness", 5, { min = 0, max = 600, unit = "s", help = "How long it is sick" })
param("immunity", 6, { min = 0, max = 600, unit = "s", help = "How long it is then safe" })
preset("distancing", { speed = 0.3, reach = 1 })
field("heading", 0)
field("left", 0) -- seconds of being sick, or immune
state("well", { glyph = "o", colour = 120 })
state("sick", { glyph = "X", colour = 203 })
state("immune", { glyph = "+", colour = 75 })

function spawn(me)
  me.heading = math.random() * 360
  if me.id < p.cases then me.state, me.left = "sick", p.illness end
end

function step(me)
  local turn = move(along(me.heading, p.speed * dt)) and 8 or 180
  me.heading = (me.heading + (2 * math.random() - 1) * turn) % 360

  if me.state ~= "well" then
    why("it is %s for %.1f s more", me.state, me.left)
    me.left = math.max(me.left - dt, 0)
    if me.left > 0 then return end
    if me.state == "sick" then me.state, me.left = "immune", p.immunity else me.state = "well" end
    return
  end
  -- No agent can change another, so it is the well one that looks for the sick.
  for _, other in ipairs(near(p.reach, 12)) do
    if other.state == "sick" and math.random() < p.risk * dt
        and sees(me.x, me.y, other.x, other.y) then
      why("it caught it from %d, who was %.1f cells away", other.id, other.distance)
      me.state, me.left = "sick", p.illness
      return
    end
  end
  why("nobody within %g cells has passed it on", p.reach)
end
