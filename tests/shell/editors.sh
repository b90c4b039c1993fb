#!/bin/sh
# Levels as Tiled and LDtk save them.
. tests/support/lib.sh
. "$ROOT/tests/support/editors.sh"

# gives ROWS FILE_TEXT OPTION...
gives() {
    rows=$1
    echo "$2" >level
    shift 2
    same "$(scurry map level "$@" 2>note | sed 's/^; scurry: goal /goal=/' | paste -s -d ' ' -)" "$rows"
}
fails() {
    cause=$1
    echo "$2" >level
    shift 2
    refuses "$cause" map level "$@"
}
# notes WORDS FILE_TEXT OPTION...
notes() {
    words=$1
    echo "$2" >level
    shift 2
    has "$(scurry map level "$@" 2>&1)" "$words"
}
# advises ROWS FILE_TEXT: the last options that the note or the refusal quotes give those rows.
advises() {
    echo "$2" >level
    scurry map level >/dev/null 2>said || :
    eval "gives \"\$1\" \"\$2\" $(grep -Eo -- "--(solid '[^']*'|level [0-9]+)( --walls [0-9]+)?" said | tail -n 1 | grep .)"
}
property() { echo "<properties><property name=\"$1\" value=\"$2\" ${3:-}/></properties>"; }
floor=$(layer Ground 9,9,9,9,9,9)
corners='#.. ..#'

check 'CSV on one line' gives "$corners" "$(tmx "$(layer a 1,0,0,0,0,2)")"
check 'XML tiles' gives "$corners" "$(tmx '<layer><data><tile gid="1"/><tile/><tile/><tile/><tile gid="0"/><tile gid="2"/></data></layer>')"
check base64 gives "$corners" "$(tmx "$(tiles | packed '')")"
check gzip gives "$corners" "$(tmx "$(tiles | gzip | packed gzip)")"
check zstd gives "$corners" "$(tmx "$(zstd_tiles | packed zstd)")"
check 'a flipped tile has its plain number' gives '... ..#' "$(tmx "$(tiles | packed '')")" --walls 2
check 'zlib in JSON' gives "$corners" '{"width":3,"height":2,"tilewidth":8,"tileheight":8,"layers":[
    {"type":"tilelayer","encoding":"base64","compression":"zlib","data":"eJxjZMAETAwMDQAAuACE"}]}'
check 'old JSON properties' gives '.#' '{"width":2,"height":1,"tilewidth":8,"layers":[{"type":"tilelayer","data":[5,6]}],
    "tilesets":[{"firstgid":5,"tileproperties":{"1":{"collides":true}}}]}'
check 'chunks are cut to the cells in use' gives '#. .#' "$(tmx '<layer><data encoding="csv">
    <chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="2" height="1">1,0</chunk>
    </data></layer>' 'infinite="1"')"
check 'JSON rows are still rows' gives '### #.# ###' '{"rows": [[1,1,1],
[1,0,1],
[1,1,1]]}'

mkdir parts
echo '<tileset><tile id="0"><properties><property name="Solid" value="true"/></properties></tile>
    <tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>' >parts/set.tsx
echo '<template><object type="Wall" width="20" height="10"/></template>' >parts/wall.tx
set='<tileset firstgid="1" source="parts/set.tsx"/>'
shapes=$set$floor$(layer things 0,0,0,0,2,0)
named=$shapes$(layer Walls 0,0,0,7,0,0)
property=$named$(layer more 0,0,1,0,0,0)
layers=$property$(layer treesBlocking2 0,7,0,0,0,0)$(layer misc_nonblocking 7,0,0,0,0,0)
check 'collision shapes come before the first layer' gives '... .#.' "$(tmx "$shapes")"
check 'a layer of walls before those' gives '... #..' "$(tmx "$named")"
check 'a property before that' gives '..# ...' "$(tmx "$property")"
check 'a collision layer before that' gives '.#. ...' "$(tmx "$layers")"
check 'named objects, here by a template in a shifted group, add to those' gives '.#. .##' \
    "$(tmx "$layers<group offsetx=\"10\">$(objects o '<object template="parts/wall.tx" y="10"/>')</group>")"
check '--solid repeats' gives '... ##.' "$(tmx "$layers")" --solid things --solid walls
check '--walls takes a property' gives '... .#.' "$(tmx "$layers")" --solid things --solid more --walls 'solid!=true'
check '--level is one tile layer' gives '... .#.' "$(tmx "$layers")" --level 2
check 'floor is not taken for wall' fails "--solid 'trees'" "$(tmx "$floor$(layer trees 1,0,0,0,0,0)")"
check 'an unknown name lists the known' fails "layer 'Ground' (6 tiles)" "$(tmx "$floor")" --solid rock
check 'a missing tileset matters to a property' fails 'gone.tsx' "$(tmx "<tileset source=\"gone.tsx\"/>$floor")" --walls a=b
check 'hexagons are refused' fails hexagonal "$(tmx "$floor" 'orientation="hexagonal"')"
check "so is Ogmo's JSON" fails Ogmo '{"ogmoVersion":"3.4","layers":[]}'

covers() { gives "$1" "$(tmx "$floor$(objects collision "$2")")"; }
check 'left and top edges are inside' covers '#.. ...' '<object x="5" y="5" width="10" height="10"/>'
check 'rotation counts' covers '#.. #..' '<object x="10" width="20" height="10" rotation="90"/>'
check 'a tile hangs from its bottom left' covers '.#. ...' '<object gid="1" x="10" y="10"/>'
check 'a polygon covers' covers '##. #..' '<object><polygon points="0,0 24,0 0,24"/></object>'
check 'a polyline leaves no gap' covers '##. .##' '<object><polyline points="2,2 28,18"/></object>'
check 'nor does it shut a doorway' covers '#.# ...' \
    '<object><polyline points="0,0 10,0"/></object><object x="20"><polyline points="0,0 10,0"/></object>'
check 'two that meet close their corner' covers '.#. ##.' \
    '<object x="10"><polyline points="0,0 0,10"/></object><object y="10"><polyline points="0,0 10,0"/></object>'
marked() { gives "$1" "$(tmx "<tileset><tile id=\"1\">$(property "$2" "$3")</tile></tileset>$(layer a 2,1,0,0,1,2)")"; }
check 'a collision property may have no value' marked "$corners" blocked ''
check 'or start with is' marked "$corners" is_Wall true
check 'but not be false' marked '##. .##' collide false
check "what fences enemies in is none" gives '#.& ...' "$(tmx "$(layer Walls 1,0,0,0,0,0)$(objects enemy_walls '<object x="15" y="5"/>')
    $(objects o '<object name="EnemyTrigger" x="5" y="15"/><object name="EnemyBat" x="25" y="5"/>')")"
check 'a thin wall leaves no gap' covers '... ###' '<object y="11" width="30" height="2"/>'
check 'nor a thin polygon' covers '.#. .#.' '<object x="10"><polygon points="0,0 3,0 3,20 0,20"/></object>'
check 'a point and a remark are no walls' covers '#.. ...' \
    '<object width="9" height="9"/><object x="15" y="5"/><object y="10" width="30" height="9"><text>mend</text></object>'
check 'a capsule has round ends' gives '.###. ##### ##### ##### .###.' \
    '<map width="5" height="5" tilewidth="4" tileheight="4"><objectgroup name="solid"><object width="20" height="20"><capsule/></object></objectgroup></map>'
check "a tileset's offset moves its objects" gives '..# ...' \
    "$(tmx "<tileset><tileoffset x=\"10\"/></tileset>$(objects solid '<object gid="1" x="10" y="10"/>')")"
barn='<tileset tilewidth="20" tileheight="20"><tile id="0"><objectgroup><object width="20" height="10"/><object y="10" width="10" height="10"/></objectgroup></tile>
    <tile id="1"><objectgroup><object x="5" y="15"><point/></object></objectgroup></tile></tileset>'
check 'a large tile covers what its shapes do' gives '##. #..' "$(tmx "$barn$(layer a 0,0,0,1,0,2)")"
check 'and is flipped with them' gives '##. .#.' "$(tmx "$barn$(layer a 0,0,0,2147483649,0,0)")"
far="<group offsetx=\"10\"><layer name=\"a\"><data encoding=\"csv\"><chunk x=\"4\" y=\"7\" width=\"2\" height=\"1\">1,1</chunk></data></layer></group>"
far=$(tmx "$far$(objects solid '<object x="70" y="70" width="10" height="10"/>')" 'infinite="1"')
check 'an infinite map holds all its walls' gives '..#' "$far"
check 'and says where it begins' notes '0,0 here is 5,7' "$far"

moss=$(layer moss 0,3,0,0,0,0)
fence="<layer name=\"fence\">$(property Blocked true)<data encoding=\"csv\">3,0,0,0,0,0</data></layer>"
rock="<tileset><tile id=\"0\" class=\"wall\"/><tile id=\"1\"><properties><property name=\"body\" type=\"class\">$(property solid true)</property></properties></tile></tileset>"
check "a layer's property counts" gives '#.. ...' "$(tmx "$moss$fence")"
check "and an object's" gives '... #..' "$(tmx "$moss$(objects o "<object y=\"10\" width=\"9\" height=\"9\">$(property collides true)</object>")")"
check "and a tile's class, and a class's member, also on an object" gives '#.# ..#' \
    "$(tmx "$rock$(layer a 1,3,2,3,3,3)$(objects o '<object gid="2" x="20" y="20"/>')")"
check 'a solid enemy is no wall' gives '.#. &..' \
    "$(tmx "$moss$(objects o "<object name=\"enemy\" y=\"10\" width=\"9\" height=\"9\">$(property solid true)</object>")")"
check 'nor is a layer that denies it' gives '.#. ...' "$(tmx "$(layer no_collision 1,0,0,0,0,0)$(layer walls 0,1,0,0,0,0)")"
check 'a full collision layer gives way' gives '#.. ...' "$(tmx "$rock$(layer collision 1,3,3,3,3,3)")"
check '--solid takes a list, stars and properties' gives '##. ...' "$(tmx "$floor$moss$fence")" --solid 'm*s,blocked=true'

check 'advice: a layer over the floor' advises '#.. ...' "$(tmx "$floor$(layer "Ann's trees, old" 1,0,0,0,0,0)")"
check 'advice: one of two namesakes' advises '#.. ...' "$(tmx "$floor$(layer Ground 1,0,0,0,0,0)")"
check 'advice: a number in a full layer' advises '##. #..' "$(tmx "$(layer a 4,4,5,4,5,6)")"
check 'advice: shapes with no name' advises '#.. ...' "$(tmx "$(layer a 0,0,0,0,0,0)$(objects physics '<object width="9" height="9"/>')")"
check 'advice: what a later rule would add' advises '... ##.' "$(tmx "$named")"
check 'with their number' notes 'would add 1 cell' "$(tmx "$named")"
check "advice: without the enemies' layer" advises '#.. ...' "$(tmx "$(layer solid 1,0,0,0,0,0)$(layer EnemyBlocker 0,1,0,0,0,0)")"

check 'a project is refused by name' fails 'Tiled project' '{"automappingRulesFile": "", "folders": ["."]}'
check 'and a world' fails 'Tiled world' '{"maps": [{"fileName": "a.tmx", "x": 0}], "type": "world"}'
check "and GameMaker's room" fails GameMaker '{"resourceType":"GMRoom","tiles":[[1,0,1],[1,0,1],],}'
check 'and a map inside a script' fails 'inside other text' 'onLoad("cave", {"tilewidth": 8, "data": [1, 1, 1,
1, 0, 1,
1, 1, 1]});'
check 'and other JSON' fails 'JSON of another kind' '{"files": ["a.png", "b.png"],
"x": 10,
"y": 11,
"z": 10}'
check "JSON's keys are no rows" gives '### #.# ###' '{
"a": 1,
"b": 2,
"c": 3,
"rows": ["###",
"#.#",
"###"]}'
check 'JSON below a comment, with 5 as 5.0' gives '#.' '// level one
{"width":2.0,"height":1,"tilewidth":8,"layers":[{"type":"tilelayer","data":[5.0,
0.0]}]}'

marks=$(layer walls 1,0,0,0,0,0)$(objects o '<object name="enemy spawn" x="15" y="5"/><object class="SpawnPoint" x="25" y="15"/>
    <object name="bat" y="10" width="10" height="10"/>')
check 'the player and enemies are found' gives '#&. ..@' "$(tmx "$marks")"
cast=$(layer walls 1,0,0,0,0,0)$(objects Guards '<object x="25" y="5"/><object name="Bob" x="5" y="5"/>
    <object name="round1" x="15" y="5"><polyline points="0,0 0,9"/></object>')$(objects o '<object name="spawn_2" x="15" y="5"/>
    <object name="Entrance" x="5" y="15"/><object name="exit" x="10" y="10" width="20" height="10"/><object name="Gate" x="15" y="5"/>')
check 'guards, an entrance and a wide exit are found' gives '#.& @.. goal=2,1 goal=1,1' "$(tmx "$cast")"
check 'an enemy in a wall is named' notes "'Bob' at 0,0, which is in a wall" "$(tmx "$cast")"
check 'so is what nothing stands for' notes 'nothing stands for spawn_* (1), Gate (1)' "$(tmx "$cast")"
check 'and what is made up' notes 'no player (so it starts mid-map), no enemies (so any start at random), no goal' "$(tmx "$moss")"
check 'a goal by name' gives '#.& @.. goal=1,0' "$(tmx "$cast")" --goal gate
check 'a tall enemy stands on its feet' gives '.#. .&.' "$(tmx "$moss$(objects enemies '<object x="10" y="-4" width="10" height="24"/>')")"
pointed() {
    tmx "$cast" >level
    has "$(scurry outwit chase level -n 0 2>&1)" "Gate (1); 'scurry new'"
}
check 'outwit points to a game that has the rest' pointed
echo '<tileset name="beasts"><tile id="1" type="enemy"/></tileset>' >parts/beasts.tsx
echo '<template><tileset firstgid="1" source="beasts.tsx"/><object gid="2"/></template>' >parts/beast.tx
check "a template's tile is found in an embedded tileset" gives '&#. ...' \
    "$(tmx "<tileset firstgid=\"11\" name=\"beasts\"><tile id=\"1\" type=\"enemy\"/></tileset>$moss$(objects o '<object template="parts/beast.tx" y="10"/>')")"
check 'the player and enemies may be named' gives '#@. &..' "$(tmx "$marks")" --player 'enemy spawn' --enemies bat

grid='"__type":"IntGrid","__identifier":"Terrain","layerDefUid":1,"__gridSize":8,"__cWid":3,"__cHei":1'
echo "{\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[{$grid,\"intGridCsv\":[0,0,1]}]}" >parts/cave.ldtkl
project='{"jsonVersion":"1.5","defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"},{"value":2,"identifier":"water"}]}]},
    "worlds":[{"levels":[{"identifier":"Yard","pxWid":24,"pxHei":8,"layerInstances":[
    {"__type":"Entities","__identifier":"Cast","__gridSize":16,"entityInstances":[
    {"__identifier":"Player","px":[24,8],"__pivot":[1,1],"width":8,"height":8}]},{'$grid',"intGridCsv":[1,2,0]}]},
    {"identifier":"Cave","layerInstances":null,"externalRelPath":"parts/cave.ldtkl"}]}]}'
check 'LDtk: values named as walls, and a pivot' gives '#.@' "$project"
check 'a value by name' gives '.#@' "$project" --walls water
check 'a level by name, in its own file' gives '..#' "$project" --level cave
check 'a level that is not there' fails 'Yard, Cave' "$project" --level 3
check 'advice: the other values' advises '##@' "$project"

# ldtk VALUES LAYER...: the IntGrids, from the top, share those values.
ldtk() {
    values=$1
    shift
    echo "{\"jsonVersion\":\"1\",\"defs\":{\"layers\":[{\"uid\":1,\"intGridValues\":[$values],\"intGridValuesGroups\":[{\"uid\":2,\"identifier\":\"Solid\"}]}]},
        \"levels\":[{\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[$(printf '%s\n' "$@" | paste -s -d , -)]}]}"
}
values() { echo "{$grid,\"intGridCsv\":[$1]}"; }
check 'a level without its project says what it lacks' notes 'only its .ldtk project names' \
    "{\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[$(values 1,2,0)]}"
beside() {
    echo "$project" >parts.ldtk
    echo "{\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[$(values 1,2,0)]}" >parts/pool.ldtkl
    same "$(scurry map parts/pool.ldtkl)" '#..'
}
check 'but finds one that its folder is named after' beside
art='{"__type":"Tiles","__identifier":"Moss","__gridSize":8,"__cWid":3,"__cHei":1,"gridTiles":[{"px":[0,0],"t":0}]}'
check 'advice: an IntGrid before its art' advises '#.#' "$(ldtk '' "$art" "$(values 1,0,1)")"
check 'advice: not the grass' advises '.#.' \
    "$(ldtk '{"value":1,"identifier":"grass"},{"value":2,"identifier":"pond"}' "$(values 1,2,1)")"
meadow() { echo "<map width=\"4\" height=\"3\" tilewidth=\"8\" tileheight=\"8\">$(layer All 1,1,2,2,1,1,1,2,1,1,2,2)${1:-}</map>"; }
check 'advice: the tile that keeps to the rim, not the first' advises '..## ...# ..##' "$(meadow)"
check 'advice: nor open ground, though it reach the rim' advises '.... .... ...#' \
    "$(meadow | sed 's/1,1,2,2,1,1,1,2,1,1,2,2/1,1,1,1,1,2,2,1,1,1,1,3/')"
check 'advice: objects with a class are things' advises '..## ...# ..##' \
    "$(meadow "$(objects Loot '<object type="coin" width="8" height="8"/>')")"
check "LDtk's first layer is the lowest" gives '..#' "$(ldtk '' "$(values 1,0,0)" "$(values 0,0,1)")"
check "a value's group counts" gives '#..' "$(ldtk '{"value":1,"identifier":"oak","groupUid":2},{"value":2}' "$(values 1,2,0)")"
check 'advice: a value with no name' advises '##.' "$(ldtk '{"value":1,"identifier":"wall"},{"value":2}' "$(values 1,2,0)")"
check 'what is painted as floor is the floor' gives '#.#' "$(ldtk '{"value":1,"identifier":"Floor"}' "$(values 0,1,0)")"
check 'a layer that was moved is not cropped' gives '#..#' \
    "$(ldtk '' '{"__type":"IntGrid","__gridSize":8,"__cWid":4,"__cHei":1,"__pxTotalOffsetX":-4,"intGridCsv":[1,0,0,1]}')"
stacked='{"jsonVersion":"1.5","defs":{"tilesets":[{"uid":7,"enumTags":[{"enumValueId":"Solid","tileIds":[5]}]}]},
    "levels":[{"pxWid":32,"pxHei":8,"layerInstances":[{"__type":"Tiles","__identifier":"Art","__gridSize":8,
    "__cWid":4,"__cHei":1,"__tilesetDefUid":7,"gridTiles":[{"px":[0,0],"t":5},{"px":[0,0],"t":2},
    {"px":[8,0],"t":2},{"px":[24,0],"t":2},{"px":[24,0],"t":5}]}]}]}'
check 'a tagged tile counts wherever it is in a stack' gives '#..#' "$stacked"
lists() {
    echo "$project" >level
    same "$(scurry map --layers level)" 'level 1: Yard (listed below)
level 2: Cave
layer Cast: 1 object
  name Player: 1
layer Terrain: 2 IntGrid cells
  value 1=wall: 1
  value 2=water: 1'
}
check '--layers lists what it holds' lists
