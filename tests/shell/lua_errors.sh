#!/bin/sh
# A mistaken rule ends with one line, which gives the file, the line and the cause.
. tests/support/lib.sh
. "$ROOT/tests/support/bad_rules.sh"

step='function step(me) end'
check 'a syntax error' bad 2 "'then' expected" 'function step(me)\nif me.x = 1 then end\nend'
check 'no function' bad '' 'must define function choose' 'field("n", 0)'
check 'a local function' bad '' 'not as a local' "local $step"
check 'both functions' bad '' 'keep one' "$step function choose(me) end"
check 'bytecode' bad '' 'binary' '\033Lua'
check 'a misspelt option' bad 2 'the nearest is colour' "$step\nstate('a', { colur = 1 })"
check 'a state with the name of a column' bad 2 'names a column already' "$step\nstate('catches')"
check 'a field twice' bad 2 'declared twice' "field('n', 0)\nfield('n', 0) $step"
check 'too many fields' bad 1 'limit is 64' "for i = 1, 65 do field('f' .. i, 0) end $step"
check 'a preset of no parameter' bad 2 'sped' "$step\npreset('a', { sped = 1 })"
check 'a parameter at the top level' bad 2 'top level' "param('a', 1)\nlocal a = p.a $step"
check 'dice at the top level' bad 1 'top level' "local a = math.random() $step"
check 'a misspelt declaration' bad 2 'nearest name is field' "$step\nfeild('n', 0)"
check 'a misspelt argument' bad 2 'nearest name is SIGHT' "SIGHT = 4\nparam('a', SIGTH) $step"
check 'a name misspelt earlier' bad 2 'at line 1, there is no math.pie' "local a = math.pie\na = a * 2 $step"
check 'files at the top level' bad 1 'cannot reach files' "require 'class' $step"
check 'a shebang hides no code' bad 3 'n is changed' '#![[\nlocal n = 0\nfunction step(me) n = 1 end'
check 'a long step' bad 2 'it returned 2, 0' 'function choose(me)\nreturn 2, 0\nend'
check 'half a step' bad 2 'it returned 1, nil' 'function choose(me)\nreturn 1\nend'
check 'a speed below 0' bad 2 'speed' 'function choose(me)\nreturn 1, 0, -1\nend'
check 'a move on the grid' bad 2 'returns dx, dy' 'function choose(me)\nmove(1, 0)\nend'
check 'an error in spawn' bad 2 oops "function spawn(me)\nerror('oops') end $step"

# CAUSE|STATEMENTS|TOP_LEVEL
while IFS='|' read -r cause statements top; do
    check "$statements" in_call "$cause" "$statements" "$top"
done <<'END'
nearest name is me.alert|me.alret = true|field('alert', false)
nearest name is me.blocked|local a = me.bloked
nearest name is p.sight|local a = p.sigth
nearest name is target.dx|local a = target.ddx
nearest name is sees|seas(1, 1, 2, 2)
nearest name is width|local a = widht
nearest name is math.floor|math.flor(1)
nearest name is math.ceil|up(1)|local up = math.ciel
there is no verbose|if verbose then end|local quiet = not verbose
math is changed|math.cache[1] = 1|math.cache = {}
string is changed|('').cache[1] = 1|string.cache = {} string = nil
set it at the top level|C.__index = C|local C = {}
needs __add|local a = setmetatable({}, {}) + 1
own __len|local m = {} local t = setmetatable({}, m) m.__len = print unpack(t)
use one of: moving|me.state = 'hunting'
call move(dx, dy)|me.x = 1
declare field("heading", 0)|me.heading = 1
holds a number|me.n = 'one'
NaN|me.n = 0 / 0
NaN|move(0 / 0, 0)
number expected, got no value|move(1)
infinite|along(1 / 0)
top level|field('late', 0)
p.sight can only be read|p.sight = 2
p.sight can only be read|local q = p q.sight = 2
p.sight can only be read|me.n, p.sight, me.n = 1, 2, 3
target.x can only be read|target --[[ ]] . x = 2
math is changed|function math.floor() end
dt is changed|dt, me.n = 1, 1
dt is changed|_ENV['d' .. 't'] = 1
seen is changed|seen = true
total is changed|total = total + 1|total = 0
flip is changed|flip = not flip|local flip = false
flip is changed|flip --[=[ ]] ]=] , me.n = not flip, 1|local flip = false
flip is changed|local s = '--' flip = not flip|local flip = false
flip is changed|(function(...) local a = ...flip = true end)()|local flip = false
helper is changed|function helper() end|local function helper() end
declare a field|deep.a.b[1] = 2|local deep = { a = { b = { 1 } } }
deep is changed|local alias = deep.a alias.c = 2|deep = { a = {} }
list is changed|table.insert(list, 1)|local list = {}
list is changed|table.sort(list)|list = { 2, 1 }
declare a field|setmetatable(list, {})|local list = {}
declare a field|getmetatable(o).k = 1|local o = setmetatable({}, {})
declare a field|o.k = 1|local o = setmetatable({}, { __index = { k = 0 } })
no fixed place|for k in pairs { [{}] = 1 } do end
no fixed place|next { [me] = 1 }
%p is left out|string.format('%p', me)
__gc is left out|setmetatable({}, { __gc = print })
__mode is left out|setmetatable({}, { __mode = 'k' })
cannot reach files|io.open('bad.lua')
cannot reach files|os.time()
cannot reach files|load('return 1')
patterns|local a = ('a'):find('a')
--seed|math.randomseed(1)
a table|error({})
END

most_parameters() {
    echo "for i = 1, 120 do param('a' .. i, i) end about { light = 2 } function choose(me) end" >most.lua
    scurry run most.lua --ticks 1 --set a120=1 --save most.scene
    scurry run most.scene
    bad 1 'limit is 120' "for i = 1, 121 do param('a' .. i, i) end $step"
}
check '120 parameters, besides those that scurry adds' most_parameters

counter() { bad 2 'calls is changed' 'local function make() local calls = 0 return function()\ncalls = calls + 1\nend end local f = make() function step(me) f() end'; }
check 'a counter in a closure' counter

same_for_any_threads() {
    printf 'function step(me)\nif tick == 2 and me.id %% 700 == 699 then error("agent " .. me.id) end end\n' >many.lua
    for threads in 1 2 5; do
        exits 2 'many.lua:2: agent 699' run many.lua yard -n 5000 --threads $threads
    done
}
check 'the first agent to fail is named, whatever the threads' same_for_any_threads

clean() {
    scurry "$@" >all 2>&1 || true
    [ -s all ]
    same "$(LC_ALL=C tr -cd '\000-\011\013-\037\177\233' <all | wc -c | tr -d ' ')" 0
}
control_codes() {
    codes='\27[2J\7\13\u{9b}\n\t'
    printf 'about { "%s" } param("a", 1, { unit = "%s", help = "%s" })\n' "$codes" "$codes" "$codes" >codes.lua
    printf 'function step(me) why("%s") print("%s") end\n' "$codes" "$codes" >>codes.lua
    clean params codes.lua
    clean run codes.lua --ticks 2 --screen 100x30
    clean run codes.lua --ticks 2 --trace
    clean run codes.lua --set a=1e30
    for call in error field param state preset 'me_at' 'about_map'; do
        printf 'function step(me) end function about_map(s) about { map = s } end\n' >codes.lua
        printf 'function me_at(s) function step(me) me[s] = 1 end end %s("%s", 1)\n' "$call" "$codes" >>codes.lua
        clean run codes.lua
        exits 2 codes.lua: run codes.lua
    done
    printf 'x = = "\033[2J" \033[2J\n' >codes.lua
    clean run codes.lua
    echo "$step" >"$(printf 'a\033[2J.lua')"
    clean params a?\[2J.lua
}
check 'control codes never get out' control_codes

stem() {
    echo "$step" >"$1.lua"
    exits 0 "named $2," run "$1.lua" --ticks 1 --set "$2.count=2"
    has "$(cat out)" 0,2,2
}
check 'a stem that a demo has' stem chase chase-lua
check 'the stem all' stem all all-lua
check 'the stem target' stem target target-lua
check 'a stem that a kind has' stem darter darter-lua
check 'a stem with a space' stem 'my enemy' my-enemy
check 'a stem of digits' stem 007 rule-007

level_in_lua() {
    printf 'return {\n{1,1,1,1},\n{1,0,0,1},\n{1,1,1,1},\n}\n' >level.lua
    has "$(scurry map level.lua 2>&1)" '#..#'
    scurry run chase level.lua --ticks 1
    echo "$step" >still.lua
    scurry run still.lua level.lua --ticks 1
}
check 'a level in a .lua file is still a map' level_in_lua

printf 'param("last", 70)\nfunction step(me)\nassert(tick < p.last, "too late") move(0.01, 0) end\n' >late.lua
saved() {
    status=0
    scurry run late.lua --hash --save late.scene >first 2>err || status=$?
    same $status 2
    has "$(cat err)" 'late.lua:3: too late'
    same "$(scurry run late.scene --hash)" "$(cat first)"
}
check 'a run that fails saves a scene of what went before' saved

swept() {
    same "$(scurry sweep late.lua --vary last=50,60 --ticks 40 | wc -l | tr -d ' ')" 3
    for threads in 1 3; do
        exits 2 'late.lua:3: too late' sweep late.lua --vary last=50,60,10,70 --ticks 40 --threads $threads
        same "$(wc -l <out | tr -d ' ')" 3
    done
}
check 'a sweep stops at the first run that fails' swept
