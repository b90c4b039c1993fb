about { "Take the gem past guards and cameras, and leave unseen", map = "heist-1" }
level { solid = "Walls", player = "Entry", goal = "Exit" }
param("sight", 4.5, { min = 0, max = 32, unit = "cells", help = "How far a guard sees" })
param("lens", 6, { min = 0, max = 32, unit = "cells", help = "How far a camera sees" })
param("earshot", 8, { min = 0, max = 32, unit = "steps", help = "How far the phone is heard" })
var("gem", false)
var("calls", 1)
var("ringing", 0) -- ticks
wins(function() return game.gem end)

thing("gem", { glyph = "$", colour = 51, light = 3, needed = true,
               touch = function() game.gem = true; die() end })

-- A guard walks the polyline that its property `round` refers to. One with a `heading` stays put.
local guard = enemy("guard", {
  speed = 3.75,
  fields = { leg = 1 },
  states = { { "on duty" }, { "curious", glyph = "?", colour = 220 } },
})

function guard.choose(me)
  local phone = objects("phone")[1]
  local steps = game.ringing > 0 and phone and route(me.x, me.y, phone.x, phone.y)
  me.state = steps and steps <= p.earshot and "curious" or "on duty"
  local place = me.state == "curious" and phone or me.path[me.leg]
  if me.state == "on duty" and route(me.x, me.y, place.x, place.y) == 0 then
    me.heading = me.props.heading or me.heading
    me.leg = me.leg % #me.path + 1
    place = me.path[me.leg]
  end
  why("it is %s, and makes for %d,%d", me.state, place.x // 1, place.y // 1)
  return select(2, route(me.x, me.y, place.x, place.y))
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

-- The phone rings for four seconds, and draws the guards who hear it.
thing("phone", { colour = 220 })
each_tick(function() game.ringing = math.max(game.ringing - 1, 0) end)
action("ring", function()
  if game.calls > 0 then game.calls, game.ringing = game.calls - 1, 240 end
end, { key = "x" })
