about { "It patrols, sees in a cone, hunts where it saw you, and returns",
        map = "halls", count = 4, trail = 90 }
param("speed", 2.5, { min = 0, max = 60, unit = "cells/s", help = "How fast it walks" })
param("run", 4, { min = 0, max = 60, unit = "cells/s", help = "How fast it runs" })
param("sight", 8, { min = 0, max = 64, unit = "cells", help = "How far it sees" })
param("cone", 100, { min = 0, max = 360, unit = "degrees", help = "How wide it sees" })
param("search", 90, { min = 1, max = 600, unit = "ticks", help = "How long it looks round" })
field("heading", 0)
field("post_x", 0); field("post_y", 0); field("post_heading", 0) -- where it left its round
field("seen_x", 0); field("seen_y", 0); field("looks", 0)        -- ticks of searching left
state("patrolling", { colour = 117 })
state("chasing", { glyph = "!", colour = 203 })
state("searching", { glyph = "?", colour = 220 })
state("returning", { colour = 120 })

-- Faces along the route to a place. It is false once there, or if there is no route.
local function turn_to(me, x, y)
  local steps, dx, dy = route(me.x, me.y, x, y)
  if steps and steps > 0 then me.heading = angle(dx, dy) end
  return steps and steps > 0
end

local function ahead(me)
  local dx, dy = along(me.heading)
  return math.floor(dx + 0.5), math.floor(dy + 0.5)
end

function choose(me)
  if me.state == "patrolling" then
    me.post_x, me.post_y, me.post_heading = me.x, me.y, me.heading
  end
  if spots(p.sight, p.cone) then
    why("it sees you")
    me.state, me.seen_x, me.seen_y, me.looks = "chasing", target.x, target.y, p.search
  elseif me.looks > 0 then
    why("it last saw you at %d,%d", me.seen_x // 1, me.seen_y // 1)
    mark(me.seen_x, me.seen_y)
    me.state = "searching"
  end
  if me.looks > 0 then
    if turn_to(me, me.seen_x, me.seen_y) then
      local dx, dy = ahead(me)
      return dx, dy, p.run
    end
    why("it looks round")
    me.looks, me.heading = me.looks - 1, (me.heading + 360 / p.search) % 360
    return
  end
  if turn_to(me, me.post_x, me.post_y) then
    why("it goes back to where it left its round")
    me.state = "returning"
    return ahead(me)
  end
  me.state, me.heading = "patrolling", me.post_heading
  if me.blocked then me.heading = (me.heading + 90) % 360 end
  why("it walks on, and turns right at a wall")
  return ahead(me)
end
