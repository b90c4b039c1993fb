about { "A roguelike monster: it wakes on seeing you, and steps eight ways",
        map = "cave", count = 12, ways = 8, solid = true, trail = 50 }
param("speed", 3.5, { min = 0, max = 60, unit = "cells/s", help = "How fast it steps" })
param("sight", 7, { min = 0, max = 64, unit = "cells", help = "How far it sees" })
param("patience", 6, { min = 1, max = 999, unit = "steps", help = "How long it hunts unseeing" })
field("interest", 0)
state("asleep", { glyph = "m", colour = 109 })
state("hunting", { glyph = "M", colour = 203 })
state("balked", { glyph = "M", colour = 220 })

local ways = { [0] = { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 },
               { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }

function choose(me)
  local across, down = target.x - me.x, target.y - me.y
  local gap = math.max(math.abs(across), math.abs(down))
  if gap <= p.sight and sees(me.x, me.y, target.x, target.y) then
    why("it sees you, %d steps away", gap)
    me.interest = p.patience
  elseif me.interest > 0 then
    why("it hears you, for %d more steps", me.interest)
    me.interest = me.interest - 1
  else
    why("you are out of its sight")
    me.state = "asleep"
    return
  end

  me.state = "hunting"
  if gap == 0 then return end
  local straight = math.floor(angle(across, down) / 45 + 0.5)
  for _, turn in ipairs { 0, 1, -1 } do
    local dx, dy = table.unpack(ways[(straight + turn) % 8])
    if free(me.x + dx, me.y + dy) then return dx, dy end
  end
  why("all three cells on your side of it are taken")
  me.state = "balked"
end
