about { "Take the gem past guards and cameras, and leave unseen", map = "heist-1" }
level { solid = "Walls", player = "Entry", goal = "Exit" }
param("sight", 4.5, { min = 0, max = 32, unit = "cells", help = "How far a guard sees" })
param("lens", 6, { min = 0, max = 32, unit = "cells", help = "How far a camera sees" })
param("earshot", 6, { min = 0, max = 32, unit = "cells", help = "How far a whistle carries" })
var("gem", false)
var("whistles", 1)
wins(function() return game.gem end)

thing("gem", { glyph = "$", colour = 51, light = 3, needed = true,
               touch = function() game.gem = true; die() end })

-- A guard walks the polyline that its property `round` refers to. One with a `heading` stays put.
local guard = enemy("guard", {
  speed = 3.75,
  fields = { leg = 1, noise_x = 0, noise_y = 0 },
  states = { { "on duty" }, { "curious", glyph = "?", colour = 220 } },
})

function guard.choose(me)
  local curious, place = me.state == "curious", me.path[me.leg]
  local steps, dx, dy = route(me.x, me.y, curious and me.noise_x or place.x,
                              curious and me.noise_y or place.y)
  if steps ~= 0 then return dx, dy end
  if curious then
    me.state, me.noise_x, me.noise_y = "on duty", 0, 0
  elseif me.props.heading then
    me.heading = me.props.heading
  else
    me.leg = me.leg % #me.path + 1
  end
end

function guard.watch(me)
  if spots(p.sight, 80) then catch("it saw you") end
end

-- A camera swings `sweep` degrees to each side of `aim`, and back, in four seconds.
local camera = enemy("camera", { colour = 213, fields = { aim = 90, sweep = 45, phase = 0 } })

function camera.watch(me)
  me.phase = (me.phase + 1) % 240
  me.heading = me.aim + me.sweep * (math.abs(me.phase - 120) / 60 - 1)
  if spots(p.lens, 40) then catch("it filmed you") end
end

action("whistle", function()
  local hearers = near(p.earshot, 1, "guard")
  if game.whistles == 0 or #hearers == 0 then return end
  game.whistles = game.whistles - 1
  hearers[1].state, hearers[1].noise_x, hearers[1].noise_y = "curious", target.x, target.y
end, { key = "x" })
