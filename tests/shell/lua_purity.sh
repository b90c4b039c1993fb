#!/bin/sh
# What Lua leaves to the process, the library or the thread never shows in a run.
. tests/support/lib.sh

cat >leaky.lua <<'END'
about { map = "yard", count = 700, solid = true, ways = 8 }
field("sum", 0)
local weights = { north = 1, south = 2, east = 3, west = 4, [7] = 5, [true] = 6 }
function choose(me)
  local sum = #tostring({}) + #tostring(choose)
  for _, weight in pairs(weights) do sum = sum * 3 + weight end
  for _, other in ipairs(near(4, 3)) do sum = sum + other.distance + other.sum / 8 end
  local x = math.random() * 9
  sum = sum + math.sin(x) + math.tan(x) + math.atan(x, 2) + math.exp(x) + math.log(x + 1)
  me.sum = sum * 2 ^ 2 * 1e9 % 1000
  if math.random(40) == 1 then clone { sum = 1 } elseif math.random(40) == 1 then die() end
  local _, dx, dy = route(me.x, me.y, target.x, target.y)
  if dx and free(me.x + dx, me.y + dy) then return dx, dy, 40 end
  return math.random(-1, 1), math.random(-1, 1), 25
end
END

pinned() { same "$(scurry run leaky.lua --ticks 20 --hash --threads "$1" | tail -n 1)" 20,722,112,609,1,bd3b3dd81baf3732; }
check 'one hash on one thread' pinned 1
check 'the same on three' pinned 3

# scurry makes locals of the names that most calls use.
own_names() {
    walk='function step(me) move(p.speed * dt, 0) end'
    printf 'param("speed", 6)\n%s\n' "$walk" >plain.lua
    expected=$(scurry run plain.lua --start 7,4 -n 1 --ticks 5 --trace | cut -d, -f4-)
    { seq -f 'local n%g = 0' 200; cat plain.lua; } >crowded.lua
    same "$(scurry run crowded.lua --start 7,4 -n 1 --ticks 5 --trace | cut -d, -f4-)" "$expected"
    printf 'param("speed", 3)\nlocal slow = move\n%s\nfunction move(x, y) slow(2 * x, y) end\n' "$walk" >wrapped.lua
    same "$(scurry run wrapped.lua --start 7,4 -n 1 --ticks 5 --trace | cut -d, -f4-)" "$expected"
}
check "a rule may use all of Lua's locals, and replace a built-in" own_names
