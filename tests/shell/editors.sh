#!/bin/sh
# Levels as Tiled and LDtk save them.
. tests/support/lib.sh
. "$ROOT/tests/support/editors.sh"

# gives ROWS FILE_TEXT OPTION...
gives() {
    rows=$1
    echo "$2" >level
    shift 2
    same "$(scurry map level "$@" | paste -s -d ' ' -)" "$rows"
}
fails() {
    cause=$1
    echo "$2" >level
    shift 2
    refuses "$cause" map level "$@"
}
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
check 'a polygon covers, a polyline does not' covers '##. #..' \
    '<object><polygon points="0,0 24,0 0,24"/></object><object><polyline points="30,0 30,20 0,20"/></object>'
marks=$(layer walls 1,0,0,0,0,0)$(objects o '<object name="enemy spawn" x="15" y="5"/><object class="SpawnPoint" x="25" y="15"/>
    <object name="bat" y="10" width="10" height="10"/>')
check 'the player and enemies are found' gives '#&. ..@' "$(tmx "$marks")"
check 'or named' gives '#@. &..' "$(tmx "$marks")" --player 'enemy spawn' --enemies bat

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
