#!/bin/sh
# Gives each fuzzer some seeds, and runs it. usage: run.sh BUILD LIBFUZZER_FLAG...
# TARGETS picks from map, godot, scene, log and options.
set -eu
build=$1
shift

seed() {
    seeds=$((seeds + 1))
    # shellcheck disable=SC2059
    printf "$2" >"$build/$1/corpus/seed$seeds"
}

seeds=0
mkdir -p "$build/map/corpus" "$build/godot/corpus" "$build/scene/corpus" "$build/log/corpus" "$build/options/corpus"
cp maps/classic.map maps/dead-end.map "$build/map/corpus"
cp tests/scenes/*.scene "$build/scene/corpus"
seed map 'type octile\nheight 2\nwidth 3\nmap\n@.T\n...\n'
seed map '3 3\n,0,1,2,3\n0,1,-1,,S\n1,1,0,2147483649,1\n\n2,1,1,1,1,\n'
seed map 'm = [[1, 0.5, 1], // x\n [true,\n 0, 1]];\nn = {\n"#@#",\n"# #"}\n'
seed map '; 1\n# L1\n # # #\n#   &\n\n+-+\n| |\n+-o\n\n<data>\n\342\226\210;;\342\226\210\n</data>\n'
. tests/support/editors.sh
seed map "$(tmx "$(tiles | gzip | packed gzip)$(zstd_tiles | packed zstd)$(tiles | packed '')")"
seed map "$(tmx '<tileset firstgid="1"><tile id="0" type="d"><properties><property name="solid" value="true"/></properties></tile></tileset>
<group offsetx="3"><layer name="a"><data><chunk x="-1" y="0" width="2" height="1"><tile gid="1"/><tile gid="2"/></chunk></data></layer></group>' 'infinite="1"')"
seed map "$(tmx "$(layer a 1,0,0,0,0,2)$(objects walls '<object rotation="9"><polygon points="0,0 14,0 0,14"/></object>
<object name="player" gid="1" x="20" y="10"/><object type="enemy" x="9" y="9" width="4" height="9"><ellipse/></object>')")"
seed map '{"width":2,"height":1,"tilewidth":8,"layers":[{"type":"tilelayer","name":"a","data":[1,2]}],"tilesets":[{"tileproperties":{"1":{"collides":true}}}]}'
seed map '{"jsonVersion":"1","defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}]}]},"levels":[{"pxWid":16,"pxHei":8,
"layerInstances":[{"__type":"Entities","entityInstances":[{"__identifier":"Player","px":[9,1],"__pivot":[0.5,1]}]},{"__type":"IntGrid",
"__identifier":"a","layerDefUid":1,"__gridSize":8,"__cWid":2,"__cHei":1,"intGridCsv":[1,0],"autoLayerTiles":[{"px":[0,0],"t":1}]}]}]}'
seed map 'return { luaversion = "5.1", width = 2, height = 1, tilesets = { { firstgid = 1, filename = "a" } }, --[[ a ]] layers = {
{ type = "tilelayer", data = { 1, 0 } }, { type = "objectgroup", objects = { { shape = "point", properties = { ["a"] = { id = 1 }, b = [=[c]=] } } } } } }'
. tests/support/godot.sh
seed godot "$(scene 4 "$(uses tiles tres)" "$(uses b)" '[sub_resource type="Curve2D" id="c"]' '_data = { "points": PackedVector2Array(0, 0, 0, 0, 5, 5) }' \
    "$(ground Level '' 101 023)" "$(node Round Path2D . 'curve = SubResource("c")')" "$(node Player CharacterBody2D . "$(at 15 5)")" \
    "$(node Guard +b . 'rotation = 1' 'round = NodePath("../Round")' 'stops = Array[NodePath]([NodePath("%%Shape")])')")
\f$(scene 3 '[sub_resource type="CapsuleShape2D" id="s"]' "$(node Door StaticBody2D '')" "$(node Shape CollisionShape2D . 'shape = SubResource("s")')" \
    "$(node Ring CollisionPolygon2D . 'polygon = PackedVector2Array(2, 2, 8, 2, 8, 8)' 'build_mode = 1')")
\f[gd_resource type=\"TileSet\" format=3]$(uses b)$(atlas)
scenes/0/scene = ExtResource(\"b\")
[resource]$(tile_set 'tile_shape = 0')"
seed godot "$(scene 2 '[sub_resource type="TileSet" id=1]' '0/tile_mode = 1' '0/shapes = [ { "autotile_coord": Vector2( 0, 0 ), "shape": SubResource( 1 ) } ]' \
    "$(node Tiles TileMap '' 'tile_set = SubResource( 1 )' 'mode = 1' 'format = 1' 'tile_data = PoolIntArray( 0, 0, 0, 65537, 1, 0 )')")"
seed_rule() {
    seeds=$((seeds + 1))
    {
        printf 'scurry scene 2\nrule mine\n'
        sed 's/^/| /'
        printf 'seed 1\nset mine.count 3\nmap 5x3\n.....\n.#.#.\n.....\ntarget 4,2\nend 30 0000000000000000\n'
    } >"$build/scene/corpus/seed$seeds"
}
for rule in src/rule/bundled/*.lua; do
    seed_rule <"$rule"
done
seed_rule <<'END'
about { ways = 8, solid = true } field("n", 0) state("a") state("b", { glyph = "b" })
local Class, list = {}, { 3, 1, 2, k = "v" }
Class.__index = Class
function choose(me)
  local t = setmetatable({ table.unpack(list) }, Class)
  table.sort(t) table.insert(t, 1, #("%5d"):format(tick):rep(2))
  for k, v in pairs(list) do why("%s %5.1f", k, v) end
  for _, other in ipairs(near(3, 2)) do me.n = other.distance + agent(other.id).n end
  if tick == 2 then clone { n = 1, state = "b" } elseif not free(me.x + 1, me.y) then die() end
  return math.random(-1, 1), 1, 30
end
END
seed_rule <<'END'
field("n", 3)
function spawn(me) clone { n = 1 } if me.id % 2 == 0 then clone() die() end end
function choose(me) if me.n == 1 then clone { n = 0 } die() end return 1, 0 end
END
sed '$d' "$build/scene/corpus/seed$seeds" >"$build/scene/corpus/edits"
printf '%s\n' 'at 0 add mine 0,0' 'at 0 add mine 2,2' 'at 0 remove mine 9' 'at 0 wall 4,0' 'at 2 remove mine 4' \
    'end 30 0000000000000000' >>"$build/scene/corpus/edits"
seed log 'tick,x,y\n0,1,1\n8,2.5,1\n'
seed log 'Run 3\n\n"Frame";ID;kind;posX (px);y_px\r\n1;0;chaser;40,5;16\n;;;;\n0;1;chaser;1e2;3\n'
seed log '# time in ms\n0 1 2 3\n5 1 2 4\n'
seed options 'sweep\nall\n--vary\nwander.ray=0:1:0.5\n--vary=glow.count=1,2\n--seeds\n3\n--shard\n1/2\n-n5\n'
seed options 'run\nchase\nclassic\n--set\nchase.speed=3\n--preset\nperfect\n--target\n1,1\n--start\n2,2\n--screen\n80x24\n'
seed options 'traps\nclassic\n--within\n3\n--fail-over\n5%%\n--walls\n1-3\n--level\n1\n--format\ncsv\n'

for target in ${TARGETS:-map godot scene log options}; do
    echo "fuzzing $target"
    "$build/tests/fuzz/$target" -max_len=8000 -artifact_prefix="$build/$target/" "$@" "$build/$target/corpus" \
        2>"$build/$target/log" || { tail -n 50 "$build/$target/log"; exit 1; }
    tail -n 1 "$build/$target/log"
done
