#!/bin/sh
# scurry new: the game that it prints must run, and be the level's.
. tests/support/lib.sh
. "$ROOT/tests/support/godot.sh"

# begin LEVEL OPTION...
begin() { scurry new "$@" >game.lua; }
# place LEVEL TICK: of the one walker, in whole cells.
place() { scurry run game.lua "$1" --trace --ticks "$2" --every "$2" | awk -F, -v tick="$2" '
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
    $1 == tick && $3 != "gate" { print int($column["x"]) "," int($column["y"]) }'; }
wins() { scurry outwit game.lua "$1" --effort 1 -n 0; }
loses() { ! wins "$1"; }

# room OBJECTS [LAYER]: 6 by 3 cells of 10 pixels, in which the top row leads from the player to the exit.
room() {
    printf 'return { luaversion = "5.1", width = 6, height = 3, tilewidth = 10, tileheight = 10, layers = {
    { type = "tilelayer", name = "%s", data = { 0,0,0,0,0,0, 0,1,1,1,1,1, 0,0,0,0,0,0 } }, { type = "objectgroup", objects = {
    { name = "player", x = 5, y = 5 }, { name = "Stairs", x = 55, y = 5 }, %s } } } }\n' "${2:-Walls}" "$1" >room.lua
    begin room.lua
}

drawing() {
    printf '#########\n#k.@.+.>#\n#########\n#g..^$.g#\n#########\n' >cell.txt
    begin cell.txt
    same "$(scurry run game.lua cell.txt --ticks 0 | cut -d, -f1-5)" 'tick,enemy_g,key,door,hazard
0,2,1,1,1'
    has "$(cat game.lua)" '-- thing("pickup", { from = "$"'
    has "$(scurry outwit game.lua cell.txt --format csv)" ',1,1'
    tr k . <cell.txt >keyless.txt
    loses keyless.txt
}
check "a drawing's door wants its key" drawing

locks() {
    door='{ name = "Gate", x = 35, y = 5, properties = { needs_key = "red" } }'
    room "$door"', { name = "GateKey", x = 55, y = 25, properties = { tint = "red" } }, { name = "GateKey", x = 15, y = 5, properties = { tint = "blue" } }'
    has "$(scurry outwit game.lua room.lua --format csv)" ',5,2'
}
check 'a door wants the key that it names' locks

hazard() {
    room '{ name = "Spikes", x = 35, y = 5 }'
    loses room.lua
}
check 'a hazard catches' hazard

rounds() {
    room '{ name = "guard_07", x = 5, y = 25 }, { name = "Round7", x = 5, y = 25, polyline = { { x = 0, y = 0 }, { x = 50, y = 0 } } }'
    same "$(place room.lua 100) $(place room.lua 200)" '5,2 0,2'
    room '{ name = "guard", x = 5, y = 25, properties = { route = "0,2;5,2" } }'
    same "$(place room.lua 100) $(place room.lua 200)" '5,2 0,2'
}
check 'rounds are tied by number, or by a text of cells' rounds

scene_game() {
    : >project.godot
    { echo '[gd_resource type="TileSet" format=3]' && atlas && echo '[resource]' && tile_set 'tile_shape = 0'; } >tiles.tres
    scene 3 '[sub_resource type="CircleShape2D" id="s"]' 'radius = 4.0' "$(node Gate StaticBody2D '')" \
        "$(node Shape CollisionShape2D . 'shape = SubResource("s")')" >gate.tscn
    scene 3 "$(node Toad CharacterBody2D '')" >toad.tscn
    scene 3 "$(uses tiles tres)" "$(uses gate)" "$(uses toad)" '[sub_resource type="Curve2D" id="c"]' \
        '_data = { "points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 40, 0) }' "$(ground Level '' 00000 11111 00000)" \
        "$(node Toad +toad . "$(at 5 25)" 'round = NodePath("../Round")' 'speed = 40.0')" "$(node Round Path2D . "$(at 5 25)" 'curve = SubResource("c")')" \
        "$(node Player CharacterBody2D . "$(at 5 5)")" "$(node Gate +gate . "$(at 25 5)")" "$(node Exit Marker2D . "$(at 45 5)")" >level.tscn
    same "$(scurry map level.tscn | head -n 1)" '@.#..'
    begin level.tscn
    same "$(place level.tscn 30) $(place level.tscn 60)" '2,2 4,2'
    wins level.tscn
}
check "in Godot, a body becomes a door, and a walker keeps its path's pace" scene_game

names() {
    room '{ name = "bat \"\\]] \nerror()", x = 5, y = 25, properties = { ["\nerror()"] = "\nerror()" } }, { name = "9 é bat", x = 15, y = 25 },
    { name = "tick", type = "", x = 25, y = 25, properties = { kind = "tick" }, class = "enemy" }, { name = "bat'"$(printf '\033')"'c", x = 35, y = 25 }' 'Walls'
    lacks "$(cat game.lua)" "$(printf '\033')"
    same "$(scurry run game.lua room.lua --ticks 0 | tail -n 1 | cut -d, -f1-5)" '0,1,1,1,1'
}
check 'any name is quoted' names

made_up() {
    printf '#####\n#@..#\n#####\n' >bare.txt
    begin bare.txt
    has "$(cat game.lua)" 'this goal is made up'
    has "$(cat game.lua)" 'goal = "3,1"'
    wins bare.txt
}
check 'a level with nothing in it' made_up

no_player() {
    printf '###########\n#......#g.#\n#......#..#\n###########\n' >apart.txt
    begin apart.txt
    has "$(cat game.lua)" 'player = "9,2"'
    has "$(scurry outwit game.lua apart.txt -n 0 --format csv)" ',8,1'
}
check "with no player, it starts among the enemies" no_player

advised() {
    room ''
    sed 's/{ type = "tilelayer"/{ type = "tilelayer", name = "Ground", data = { 1,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1 } }, &/; s/Walls/Hedge/' room.lua >park.lua
    refuses 'nothing says which cells are walls' map park.lua
    has "$(begin park.lua 2>&1)" 'a blind guess'
    has "$(cat game.lua)" 'solid = "Hedge"'
    wins park.lua
    has "$(scurry new park.lua --solid Hedge --goal 0,2)" 'level { solid = "Hedge", player = "player", goal = "0,2" }'
}
check 'walls that nothing marks are guessed, and options are kept' advised
doubts() {
    room '{ name = "blocker", x = 20, y = 0, width = 10, height = 10 }'
    has "$(tr -d '\n' <game.lua | sed 's/-- / /g')" "layer 'Walls' would add 5 cells"
}
check 'it keeps the doubts about the walls' doubts
no_start() {
    printf '#########\n#...>...#\n#########\n' >hall.txt
    has "$(scurry new hall.txt)" 'player = "1,1", goal = ">"'
}
check 'a start that is made up is far from the exit' no_start
check 'it needs a level' refuses 'new needs a map' new
