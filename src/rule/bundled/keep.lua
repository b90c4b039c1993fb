about { "Keys, doors and a lever, past spikes, arrows and beasts", map = "keep-1" }
level { walls = "#", goal = ">" }
var("keys", 0)
var("gold", 0)
var("clock", 0) -- it goes round, as one that only grew would make every tick a new state
each_tick(function() game.clock = (game.clock + 1) % 96 end)

enemy("hound", { from = "H", like = "chase", speed = 3.75 })
enemy("ghost", { from = "G", like = "ghosts", aim = 1, speed = 3.75 })

thing("coin", { from = "$", glyph = "$", colour = 220, extra = true,
                touch = function() game.gold = game.gold + 1; die() end })
thing("key", { from = "k", colour = 228, touch = function() game.keys = game.keys + 1; die() end })

local door = thing("door", { from = "+", glyph = "+", colour = 180, blocks = true })
function door.touch(me)
  if game.keys > 0 then game.keys = game.keys - 1; die() end
end

thing("gate", { from = "=", glyph = "=", colour = 117, blocks = "walkers" })
local lever = thing("lever", { from = "/", glyph = "/", colour = 117, needed = true })
function lever.touch(me)
  for _, gate in ipairs(near(math.huge, "gate")) do die(gate) end
  die()
end

local spikes = thing("spikes", { from = "^", states = {
  { "down", glyph = "_", colour = 244 }, { "up", glyph = "^", colour = 203 } } })
function spikes.watch(me)
  me.state = game.clock < 48 and "down" or "up"
  if me.state == "up" and me.touching then catch("they were up") end
end

-- An archer shoots away from the wall at its back.
local archer = enemy("archer", { from = "A", colour = 141 })
function archer.spawn(me)
  for heading = 0, 270, 90 do
    local dx, dy = along(heading)
    if open(me.x + dx, me.y + dy) and not open(me.x - dx, me.y - dy) then me.heading = heading end
  end
end
function archer.watch(me)
  if game.clock == 1 then create("arrow") end
end

local arrow = enemy("arrow", { glyph = ">", colour = 231, speed = 15, trail = 10 })
function arrow.step(me)
  if not move(along(me.heading, p["arrow.speed"] * dt)) then die() end
end
