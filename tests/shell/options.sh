#!/bin/sh
# Repeated options, a rule before the map, and outputs that name an input.
. tests/support/lib.sh

printf '#######\n#@...&#\n#######\n' >hall.map
cp hall.map hall.svg
printf 'tick,x,y\n0,2,1\n' >walk.csv
printf 'tick,id,x,y\n0,0,5.5,1.5\n' >log.csv
echo 'function choose(me) return -1, 0 end' >west.lua

check 'a second value is refused' refuses "--seed is given twice, as '1' and as '2'" run chase --seed 1 --seed 2

same_twice() {
    same "$(scurry sweep chase --seed 4 --seed=04 --vary speed=1,2 --vary speed=1,2 --hash --hash 2>&1)" \
        "$(scurry sweep chase --seed 4 --vary speed=1,2 --hash)"
}
check 'the same value twice is one' same_twice

later_set() {
    exits 0 '--set speed=3 overrides chase.speed=2' run chase --set chase.speed=2 --set speed=3 --hash
    same "$(cat out)" "$(scurry run chase --set speed=3 --set chase.speed=3 --hash 2>&1)"
}
check 'a later --set wins, and says so' later_set

# ticks_to GOAL...: the tick at which the fastest way ends, along a row with no enemy.
ticks_to() { scurry outwit chase row.txt -n 0 --summary "$@" 2>/dev/null | tail -n 1 | cut -d, -f2; }

goals_add_up() {
    echo '#a...@.b.....c#' >row.txt
    same "$(ticks_to --goal 1,0) $(ticks_to --goal c)" '24 56'
    same "$(ticks_to --goal 7,0 --goal 1,0) $(ticks_to --goal 1,0 --goal 7,0)" '8 8'
    same "$(ticks_to --goal b --goal c) $(ticks_to --goal c --goal b)" '8 8'
    same "$(ticks_to --goal b --goal 1,0) $(ticks_to --goal 7,0 --goal c)" '8 8'
    refuses '--goal says how to read a MAP' outwit chase --goal Stairs
}
check 'every --goal is kept, be it a cell or a selector' goals_add_up

demo_before_map() {
    for command in traps hideouts; do
        same "$(scurry $command wander hall.map --ticks 30 2>&1)" "$(scurry $command hall.map --rule wander --ticks 30 2>&1)"
        refuses "leave out 'wander' or --rule" $command wander hall.map --rule chase
    done
    same "$(scurry map wander hall.map)" "$(cat hall.map)"
    refuses 'one operand too many' traps hall.map hall.map
    refuses 'give one NAME' rules guard ghosts
}
check 'the analyses and map take a demo before the map' demo_before_map

# kept FILE TEXT ARGUMENT...: the command is refused, and leaves the file as it was.
kept() {
    file=$1
    shift
    cp "$file" before
    refuses "$@"
    cmp "$file" before
}

inputs_are_kept() {
    kept west.lua '--save would write over the rule' run west.lua --save ./west.lua
    kept west.lua '--save would write over the rule' outwit west.lua hall.map --hide --save west.lua
    kept walk.csv 'over the --path file' run chase hall.map --path walk.csv --save walk.csv
    kept log.csv 'over the --against file' run chase hall.map --against log.csv --save log.csv
    kept hall.svg '--plot would write over the map' sweep chase hall.svg --series --plot hall.svg
    kept hall.svg '--plot would write over the map' sweep chase --vary map=hall.map,hall.svg --plot hall.svg
    scurry run chase hall.map --save run.svg >/dev/null
    kept run.svg '--svg would write over the scene' run run.svg --svg run.svg
    scurry run run.svg --ticks 700 --save run.svg >/dev/null
}
check 'no output replaces an input, but a scene may go on in its file' inputs_are_kept

tileset_is_kept() {
    echo '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"/>' >tiles.tsx
    cat >room.tmx <<'END'
<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="tiles.tsx"/>
<layer name="Walls" width="3" height="1"><data encoding="csv">1,0,0</data></layer>
</map>
END
    kept tiles.tsx "over the level's file" run chase room.tmx --save tiles.tsx
}
lacks_expat || check "nor a file that the level refers to" tileset_is_kept

rules_are_kept() { kept west.lua 'over the rule' chase --versus west.lua --save west.lua; }
lacks_lua_for chase-lua || check 'nor the rule of --versus' rules_are_kept

games_are_no_levels() {
    printf 'local rows = {\n"#####",\n"#@.&#",\n"#####",\n}\n' >rows.lua
    has "$(scurry run rows.lua --ticks 0)" 0,1,
    echo 'error("run as Lua") thing("key", {})' >>rows.lua
    refuses 'run as Lua' run rows.lua
}
lacks_lua_for chase-lua || check 'a game that holds a table of rows is no level' games_are_no_levels
