#!/bin/sh
# Godot's scenes, and Tiled's Lua export.
. tests/support/lib.sh
. "$ROOT/tests/support/godot.sh"

# gives ROWS FILE_TEXT OPTION...
gives() {
    rows=$1
    printf '%s\n' "$2" >level.tscn
    shift 2
    same "$(scurry map level.tscn "$@" | grep -v '^;' | paste -s -d ' ' -)" "$rows"
}
fails() {
    printf '%s\n' "$2" >level.tscn
    refuses "$1" map level.tscn
}
says() {
    printf '%s\n' "$2" >level.tscn
    has "$(scurry map level.tscn 2>&1)" "$1"
}

# level RESOURCES NODE...: of Godot 4, with the tile set and a root.
level() {
    resources=$1
    shift
    scene 4 "$(uses tiles tres)" "$resources" "$(node Level Node2D '')" "$@"
}
shape() { printf '[sub_resource type="%sShape2D" id="shape"]\n%s\n%s\n' "$1" "${2:-}" "${3:-}"; }
body() {
    node Rock StaticBody2D . "$@"
    node Shape CollisionShape2D Rock 'shape = SubResource("shape")'
}

mkdir game
cd game || exit 1
: >project.godot
{ echo '[gd_resource type="TileSet" format=3 uid="uid://tiles"]' && atlas && echo '[resource]' && tile_set; } >tiles.tres
scene 3 "$(node Bat CharacterBody2D '')" "$(node PlayerSensor Area2D .)" >bat.tscn
yard=$(ground Ground . 100 002)
field=$(ground Ground . 00000 00000 00000)
player=$(node Player CharacterBody2D . "$(at 15 5)")

check 'with no player, any polygon is wall' gives '#.. ..#' "$(level '' "$yard")"
check "the player's mask chooses" gives '#@. ...' "$(level '' "$yard" "$player")"
check 'another mask' gives '.@. ..#' "$(level '' "$yard" "$player" 'collision_mask = 6')"
scene 3 "$(node Body CharacterBody2D '' 'collision_mask = 2')" >player.tscn
check 'the player by its file' gives '.@. ..#' "$(level "$(uses player)" "$yard" "$(node Knight +player . "$(at 15 5)")")"
check 'a marker has no mask' gives '#@. ..#' "$(level '' "$yard" "$(node PlayerStart Marker2D . "$(at 15 5)")")"
check 'neither music nor a detector is the player' gives '#.. ..#' \
    "$(level '' "$yard" "$(node AudioPlayer AudioStreamPlayer .)" "$(node PlayerDetector Area2D . "$(at 15 5)")")"
scene 3 "$(node Bar ProgressBar '')" >bar.tscn
check 'nor is its health bar' gives '#@. ...' "$(level "$(uses bar)" "$yard" "$(node PlayerBar +bar .)" "$player")"
check 'a body that moves is an object' says 'nothing stands for Lift' "$(level '' "$yard" "$(node Lift AnimatableBody2D .)")"
check 'walls that do not collide are noted' says "'Walls' would add 1 cell (--solid 'shaped=true,Walls')" \
    "$(level '' "$yard" "$(ground Walls . 00)")"
check 'and are taken as the note says' gives '##. ..#' "$(level '' "$yard" "$(ground Walls . 00)")" --solid shaped=true,Walls
check 'collision may be off' gives '... ...' "$(level '' "$yard" 'collision_enabled = false')"
check 'where nothing collides, names decide' gives '##. ...' "$(level '' "$(ground Ground . 000 000)" "$(ground Walls . 00)")"
check 'a layer may be off' gives '#.. ..#' "$(level '' "$yard" "$(ground Old . 1111)" 'enabled = false')"
check 'base64, with a flipped tile at -1,0' gives '#.' "$(level '' "$(node a TileMapLayer . 'tile_set = ExtResource("tiles")' \
    "tile_map_data = PackedByteArray(\"$(printf '\0\0\377\377\0\0\0\0\1\0\0\0\0\120\0\0\0\0\0\0\0\0\0\0\0\0' | base64)\")")")"
check 'a TileMap of Godot 4' gives '.#.' "$(level '' "$(node a TileMap . 'tile_set = ExtResource("tiles")' 'format = 2' \
    'layer_0/tile_data = PackedInt32Array(0, 0, 0, 2, 0, 0)' 'layer_1/tile_data = PackedInt32Array(1, 65536, 0)' \
    'layer_2/enabled = false' 'layer_2/tile_data = PackedInt32Array(0, 65536, 0)')")"
check 'custom data is a property' gives '... ..#' "$(level '' "$yard")" --solid wet=true
check "a tile's number spells its place in the atlas" gives '#.. ...' "$(level '' "$yard")" --walls 100
check 'a larger tile covers centres, and leaves the grid alone' gives '##### ...## ...##' \
    "$(level '' "$field" "$(ground Top . 11111)" "$(ground Big . 11)" "$(at 30 10)" 'scale = Vector2(2, 2)')"
check 'a layer at a right angle' gives '.#... ..... .#...' \
    "$(level '' "$field" "$(ground Turned . 101)" "$(at 20 0)" 'rotation = 1.5708')"
check 'a layer askew' gives '##### ..#.. .....' \
    "$(level '' "$field" "$(ground Top . 11111)" "$(ground Askew . 1)" "$(at 25 8)" 'rotation = 0.785398')"
with_set() { scene 4 "$(atlas)" '[sub_resource type="TileSet" id="set"]' "$(tile_set "$@")" "$(ground Ground '' 100 002 | sed 's/Ext.*/SubResource("set")/')" "$player"; }
check 'a tile larger than its cell is noted' says 'reach over other cells' "$(with_set | sed 's/5, -4)/15, -4)/')"
check 'isometric tiles' gives '#.. @..' "$(with_set 'tile_shape = 1' 'tile_layout = 5' | sed 's/(15, 5)/(0, 10)/')"
# Each layout and offset axis, the place that Godot 4.6 gives the cell 1,1, and the map.
while read -r layout axis x y expected; do
    check "isometric layout $layout on axis $axis" gives "$expected" \
        "$(with_set 'tile_shape = 1' "tile_layout = $layout" "tile_offset_axis = $axis" | sed "s/(15, 5)/($x, $y)/")"
done <<'END'
0 0 20 10 .... ..@. #...
1 0 15 10 ... ... #@. ...
2 0 20 10 .... ..@. #...
3 0 10 20 #... ..@.
4 0 15 5 .. .@ #.
5 0 5 15 #.. .@.
0 1 10 20 ... #.. ..@
1 1 10 15 ... #@. ...
2 1 20 10 .... ..@. #...
3 1 10 20 #... ..@.
4 1 15 5 .. .@ #.
5 1 5 15 #.. .@.
END
check 'hexagons are refused' fails hexagonal "$(with_set 'tile_shape = 3')"

godot3() {
    scene 2 '[sub_resource type="RectangleShape2D" id=1]' 'extents = Vector2( 40, 10 )' '[sub_resource type="TileSet" id=2]' \
        '0/tile_mode = 0' '0/shapes = [ {' '"autotile_coord": Vector2( 0, 0 ),' '"shape": SubResource( 1 )' '} ]' \
        '1/tile_mode = 1' '1/shapes = [ { "autotile_coord": Vector2( 2, 1 ), "shape": SubResource( 1 ) } ]' \
        "$(node Level Node2D '')" "$(node Tiles TileMap . 'tile_set = SubResource( 2 )' 'format = 1')" \
        'tile_data = PoolIntArray( 0, -2147483648, 0, 1, 1, 0, 2, 1, 65538, 65539, 1, 0 )' "$@"
}
check 'Godot 3 has autotiles' gives '#.#. ....' "$(godot3)"
check 'and large tiles' says 'reach over other cells' "$(godot3 | sed 's|^0/tile_mode|0/region = Rect2( 0, 0, 192, 64 )\
&|')"
check 'and extents' gives '#.#. .##.' "$(godot3 "$(body "$(at 128 96)" | sed 's/"shape"/ 1 /')")"
check 'and masks that work both ways' says "left 'Tiles' as floor" "$(godot3 'collision_layer = 2' "$(node Player KinematicBody2D .)")"

check 'a rectangle' gives '..... .###. .....' "$(level "$(shape Rectangle 'size = Vector2(30, 10)')" "$field" "$(body "$(at 25 15)")")"
check 'a circle' gives '..#.. .###. ..#..' "$(level "$(shape Circle 'radius = 11.0')" "$field" "$(body "$(at 25 15)")")"
check 'a turned capsule' gives '..... .###. .....' \
    "$(level "$(shape Capsule 'radius = 4.0' 'height = 38.0')" "$field" "$(body "$(at 25 15)" 'rotation = 1.5708')")"
check "the world's boundary" gives '..... ..... #####' "$(level "$(shape WorldBoundary)" "$field" "$(body "$(at 0 20)")")"
pebble() { level "$(shape Circle 'radius = 2.0')" "$field" "$@"; }
check 'a disabled body' gives '..... ..... .....' "$(pebble "$(body "$(at 25 15)" 'process_mode = 4')")"
check 'unless it stays' gives '..... ..#.. .....' "$(pebble "$(body "$(at 25 15)" 'process_mode = 4' 'disable_mode = 2')")"
for type in ColorRect Control; do
    check "a body moves with its $type" gives '..... ...#. .....' "$(pebble "$(node Box "$type" . 'offset_left = 30.0' 'offset_top = 10.0')" \
        "$(body "$(at 5 5)" | sed 's|parent="\."|parent="Box"|; s|parent="Rock"|parent="Box/Rock"|')")"
done
check 'a disabled shape' gives '..... ..... .....' "$(level "$(shape Circle)" "$field" "$(body "$(at 25 15)")" 'disabled = true')"
ring="$(node Fence StaticBody2D .)$(node Ring CollisionPolygon2D Fence 'polygon = PackedVector2Array(2, 2, 28, 2, 28, 28, 2, 28)')"
check 'a polygon' gives '###.. ###.. ###..' "$(level '' "$field" "$ring")"
check 'a hollow one' gives '###.. #.#.. ###..' "$(level '' "$field" "$ring" 'build_mode = 1')"

bats=$(level "$(uses bat)" "$field" "$(node Cave Node2D . "$(at 10 0)" 'scale = Vector2(2, 2)')" \
    '[node name="Ann" parent="Cave" groups=["loud"] instance=ExtResource("bat")]' "$(at 2 2)" 'hunger = 3' \
    "$(node Bob +bat Cave "$(at 45 25)" 'top_level = true' 'metadata/mood = &"calm"')" \
    "$(node Plain Node Cave)" "$(node Cy +bat Cave/Plain "$(at 5 15)")" \
    "$(node Menu CanvasLayer .)" "$(node Icon +bat Menu)")
check "a scene's stem selects, and transforms chain" gives '.&... &.... ....&' "$bats" --enemies bat
check 'so does a parent' gives '.&... &.... ....&' "$bats" --enemies cave
check 'a group' gives '.&... ..... .....' "$bats" --enemies loud
check 'a variable, and metadata' gives '.&... ..... ....&' "$bats" --enemies hunger=3,mood=calm
printf '%s\n' "$bats" >base.tscn
check 'a scene may inherit, and move a node' gives '...&. &.... ....&' \
    "$(scene 3 "$(uses base)" "$(node Level +base '')" "$(node Ann '' Cave "$(at 12 2)")")" --enemies bat
level '' "$yard" >room.tscn
check 'rooms, one of them mirrored' gives '#....# ..##..' \
    "$(level "$(uses room)" "$(node A +room .)" "$(node B +room . "$(at 60 0)" 'scale = Vector2(-1, 1)')")"
# painted SCENE FLIPS: at 1,1.
painted() {
    level "$(uses "$1")
[sub_resource type=\"TileSetScenesCollectionSource\" id=\"scenes\"]
scenes/1/scene = ExtResource(\"$1\")
[sub_resource type=\"TileSet\" id=\"set\"]
tile_size = Vector2i(10, 10)
sources/0 = SubResource(\"scenes\")" "$field" "$(node Enemies TileMapLayer . 'tile_set = SubResource("set")' \
        "tile_map_data = PackedByteArray(0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, $2)")"
}
check 'painted scenes' gives '..... .&... .....' "$(painted bat 0)"
scene 3 "$(node Bat CharacterBody2D '' "$(at 10 0)")" >aside.tscn
check 'may be mirrored' gives '..... &.... .....' "$(painted aside 16)"
check 'or turned' gives '.&... ..... .....' "$(painted aside 96)"
check 'values of every form' gives '#.. ..#' "$(level '' "$yard" 'text = "[node \"
] \\"' 'a = Array[ExtResource("x")]([{ 1: [null, inf], &"b": ^"c" }])' 'b = Object(Key,"c":")")' '; a remark' | sed 's/$/\r/')"

check 'a moved file is found by its uid' gives '#.. ..#' "$(level '' "$yard" | sed 's|path="[^"]*"|uid="uid://tiles" path="res://old.tres"|')"
check 'a missing scene' fails 'res://gone.tscn, which is missing' "$(level "$(uses gone)" "$yard" "$(node a +gone .)")"
check 'unless it is a menu' gives '#.. ..#' "$(level "$(uses gone)" "$yard" "$(node Menu CanvasLayer .)" "$(node a +gone Menu)")"
cp bat.tscn ..
ln -s ../bat.tscn link.tscn
check 'nothing outside the project is read' fails 'leads out of the project' "$(level "$(uses ../bat)" "$(node a +../bat .)")"
check 'even by a link' fails 'leads out of the project' "$(level "$(uses link)" "$(node a +link .)")"
printf 'RSRC\0\0\0\0\0' >packed.scn
check 'a binary scene' refuses 'save it as a .tscn' map packed.scn
check 'an instance of one' fails 'save that as a .tscn' "$(level "$(uses packed scn)" "$(node a +packed .)")"
level "$(uses level)" "$(node a +level .)" >other.tscn
check 'scenes that instance each other' fails 'contains itself' "$(level "$(uses other)" "$(node a +other .)")"
check 'a tile set is no level' refuses 'a Godot resource' map tiles.tres
check 'nor is a scene with no tiles' refuses 'has no tiles' map bat.tscn
check 'a file cut short' fails 'cut short' "$(level '' "$yard" | sed 's/, 0)$//')"
check 'tiles cut short' fails 'are damaged' "$(level '' "$yard" | sed 's/, 0)$/)/')"
check 'deep nesting' fails 'nested over' "$(level '' "a = $(printf '%0200d' 0 | tr 0 '[')")"
doubling() {
    scene 3 "$(node a Node '')" >0.tscn
    for n in $(seq 30); do
        scene 3 "$(uses $((n - 1)))" "$(node a Node '')" "$(node b +$((n - 1)) .)" "$(node c +$((n - 1)) .)" >"$n.tscn"
    done
    refuses 'limit of 1,000,000 nodes' map 30.tscn
}
check 'instances that double and double' doubling
spares() {
    level '' "$yard" >level.tscn
    refuses "the level's file" run chase level.tscn --save tiles.tres
}
check 'the files that it uses are known' spares
lone() {
    level '' "$yard" >../lone.tscn
    refuses 'put a project.godot' map ../lone.tscn
    cp tiles.tres project.godot ..
    scurry map ../lone.tscn
}
check 'a scene with no project' lone

# exported LAYERS [TILESETS]
exported() { printf -- '-- a remark\nreturn {\n luaversion = "5.1", width = 3, height = 2, tilewidth = 10, tileheight = 10,\n tilesets = { %s },\n layers = { %s }\n}\n' "${2:-}" "$1"; }
tiles='{ type = "tilelayer", name = "a", encoding = "lua", data = { 1, 0, 0, 0, 3, 2147483650 } }'
things='{ type = "objectgroup", name = "b", objects = {
    { id = 1, name = "player", shape = "point", x = 15, y = 5, width = 0, height = 0 },
    { id = 2, name = "it\"s", shape = "ellipse", x = 20, y = 0, width = 10, height = 10, properties = { ["foe"] = { id = 1 }, ["hp"] = 3 } } } }'
check "Tiled's Lua export" gives '#@& .##' "$(exported "$tiles, $things")" --enemies hp=3
check 'in base64' gives '#.. ..#' "$(exported '{ type = "tilelayer", encoding = "base64", data = "AQAAAAAAAAAAAAAAAAAAAAAAAAACAACA" }')"
check 'in chunks' gives '#. .#' "$(exported '{ type = "tilelayer", chunks = { { x = -16, y = 0, width = 2, height = 2, data = { 1, 0, 0, 1 } } } }')"
check 'with collision shapes' gives '... .#.' \
    "$(exported "$tiles" '{ firstgid = 1, tiles = { { id = 2, objectGroup = { objects = { { shape = "rectangle", width = 4, height = 4 } } } } } }')"
echo 'return { luaversion = "5.1", tiles = { { id = 1, properties = { ["solid"] = true } } } }' >set.lua
check 'with a tileset that was exported too' gives '... ..#' "$(exported "$tiles" '{ firstgid = 1, filename = "set.tsx", exportfilename = "set.lua" }')"
check 'objects that their layer denies are only noted' says "in layer 'b' would add 1 cell" \
    "$(exported "$tiles"', { type = "objectgroup", name = "b", properties = { solid = false }, objects = {
    { width = 10, height = 10, properties = { solid = true } } } }' '{ firstgid = 1, filename = "set.lua" }')"
no_rule() {
    exported "$tiles"', { type = "objectgroup", objects = { { type = "enemy", x = 15, y = 5 } } }' >export.lua
    refuses 'terminal' export.lua </dev/null
}
check 'it is no rule, though it speaks of enemies' no_rule
check 'code in it is refused' fails 'no code in a level is run' "$(exported 'os.exit(0)')"
