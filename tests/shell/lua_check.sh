#!/bin/sh
# scurry check: its operands, its output and its report. The findings are in unit/lua_check.c.
. tests/support/lib.sh

cat >keep.lua <<'END'
level { walls = "#", player = "@", goal = ">" }
param("sight", 2)
var("keys", 0)
thing("key", { from = "k", touch = function() game.keys = game.keys + 1; die() end })
thing("gem", { from = "$", needed = true, touch = function() die() end })
thing("coin", { from = "c", extra = true, touch = function() die() end })
thing("bomb", { from = "b", touch = function() error("boom") end })
thing("door", { from = "+", blocks = true, touch = function()
  if game.keys > 0 then game.keys = game.keys - 1; die() end end })
enemy("eye", { from = "E", watch = function() if spots(p.sight, 90) then catch("seen") end end })
END

# level FILE ROW...
level() {
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    printf '%s\n' '##########' "$@" '##########' >"$file"
}
level set/2-fine.txt '#@k.+...>#'
level set/10-lock.txt '#.+k@.+.>#'
level set/deep/skip.txt '#$.@....>#'
level set/deep/watched.txt '#E.....###' '###@..>###'
level set/bomb.txt '#@.b....>#'
level set/shut.txt '#@..+.k.>#'
echo '<map version="1.10" tilewidth="8"><layer' >set/torn.tmx
printf '\211PNG\r\n\0\0' >set/tiles.png
echo 'These are the levels.' >set/notes.txt
cp keep.lua set/
ln -s .. set/deep/loop

findings() { scurry check keep.lua "$@" --format csv 2>err | sed 1d | cut -d, -f1-4 | xargs; }

folders() {
    same "$(findings set --set sight=9)" "set/2-fine.txt,ok,, set/10-lock.txt,softlock,2,1 \
set/bomb.txt,unreadable,, set/deep/skip.txt,skippable,1,1 set/deep/watched.txt,unwinnable,5,2 \
set/shut.txt,unwinnable,3,1 set/shut.txt,unreachable,6,1 set/torn.tmx,unreadable,,"
    has "$(cat err)" 'passed over 3 files with no level: .lua (1), .txt (1), .png (1)'
    same "$(findings set --threads 1)" "$(findings set --threads 4)"
    same "$(findings set --shard 1/2) $(findings set --shard 2/2)" "$(findings set)"
    mkdir empty
    refuses 'no level' check keep.lua empty
    refuses 'needs a game' check keep.lua
    refuses 'sihgt' check keep.lua set --set sihgt=1
    same "$(findings gone.txt set/2-fine.txt)" 'gone.txt,unreadable,, set/2-fine.txt,ok,,'
}
check 'every level of a folder is judged, in order, whatever goes wrong with another' folders

odd_files() {
    level odd/plain '#@......>#'
    level odd/b.dat '#@......>#'
    level odd/b.dat.bak '#@......>#'
    level odd/nobody.txt '#.......>#'
    level odd/zeroed.txt '#@......>#'
    level elsewhere/far.txt '#@......>#'
    printf '\0\0' >>odd/zeroed.txt
    ln -s ../elsewhere odd/linked
    ln -s gone odd/dangling.txt
    echo '<<<<<<< ours' >odd/merged.tscn
    printf '%s\n' '#########' '#########' 'The quick brown fox jumps over the lazy dog.' >odd/licence.txt
    printf 'Caf\351 music, with thanks to a very jolly band.\n' >odd/credits.txt
    same "$(findings odd)" "odd/b.dat,ok,, odd/dangling.txt,unreadable,, odd/linked/far.txt,ok,, \
odd/merged.tscn,unreadable,, odd/nobody.txt,unreadable,, odd/plain,ok,, odd/zeroed.txt,unreadable,,"
    has "$(cat err)" 'passed over 3 files'
}
check 'a level is known by what it holds, and prose is passed over' odd_files

# room NAME DOOR: one level of an LDtk project, with its door in that cell of the top row.
room() {
    printf '{"identifier":"%s","pxWid":40,"pxHei":16,"layerInstances":[' "$1"
    printf '{"__type":"Entities","__identifier":"Cast","__gridSize":8,"entityInstances":['
    printf '{"__identifier":"%s","px":[%s,0],"__pivot":[0,0],"width":8,"height":8}%s' \
        @ 0 , '>' 24 , + $(($2 * 8)) ']},'
    printf '{"__type":"IntGrid","__identifier":"Walls","__gridSize":8,"__cWid":5,"__cHei":2,'
    printf '"intGridCsv":[0,0,0,0,0,1,1,1,1,1]}]}'
}

project() {
    echo "{\"jsonVersion\":\"1.5\",\"levels\":[$(room Yard 4),$(room Cell 2),$(room Roof 4)]}" >a.ldtk
    cp a.ldtk b.ldtk
    if scurry map a.ldtk 2>&1 | grep -q libjansson-dev; then return; fi
    same "$(findings a.ldtk b.ldtk --solid Walls --threads 3 | xargs -n 1 | grep -v unreachable | xargs)" \
        "a.ldtk:Cell,unwinnable,1,0 b.ldtk:Cell,unwinnable,1,0"
    same "$(findings a.ldtk --solid Walls --shard 3/3)" 'a.ldtk:Roof,unreachable,4,0'
    same "$(findings a.ldtk --solid Walls --level yard)" 'a.ldtk,unreachable,4,0'
}
check 'each level of an LDtk project is judged' project

# hall PLAYER_X GOAL_X: a Tiled map of five cells, with a wall at each end.
hall() {
    printf '<map version="1.10" orientation="orthogonal" width="5" height="1" tilewidth="8" tileheight="8">'
    printf '<layer name="Walls" width="5" height="1"><data encoding="csv">1,0,0,0,1</data></layer>'
    printf '<objectgroup>'
    printf '<object name="%s" x="%s" y="4"><point/></object>' @ $(($1 * 8 + 4)) '&gt;' $(($2 * 8 + 4))
    printf '</objectgroup></map>\n'
}

in_walls() {
    if lacks_expat; then return; fi
    hall 0 3 >player.tmx
    hall 1 4 >goal.tmx
    hall 1 9 >far.tmx
    same "$(findings player.tmx goal.tmx --solid Walls)" 'player.tmx,misplaced,0,0 goal.tmx,misplaced,4,0'
    same "$(findings player.tmx goal.tmx --solid Walls --target 2,0 --goal 1,0)" 'player.tmx,ok,, goal.tmx,ok,,'
    echo 'wins(function() return true end)' | cat keep.lua - >easy.lua
    has "$(scurry check easy.lua far.tmx --solid Walls 2>err || true)" 'misplaced: the goal is off the map'
}
check 'a player or a goal in a wall is a finding, though the reader moves it out' in_walls

extras() {
    cat keep.lua - <<'END' | sed 's/"c", extra = true, touch = function()/& game.coins = game.coins + 1/' >toll.lua
var("coins", 0)
thing("toll", { from = "T", blocks = true, touch = function()
  if game.coins >= 2 then game.coins = game.coins - 2; die() end end })
END
    level toll.txt '#.Tcc@.T>#'
    has "$(scurry check toll.lua toll.txt 2>err || true)" "softlock: the move west from 3,1 opens toll 'T' at 2,1"
}
check 'coins that turn out to matter hide no softlock' extras

any_order() {
    floor='#..............................#'
    printf '%s\n' '#@.k..k..k..k..................#' "$floor" "$floor" "$floor" "$floor" "$floor" \
        '##+##+##+##+##+#################' '##.##.##.##.##>#################' >hub.txt
    same "$(findings hub.txt --effort 0.5)" 'hub.txt,softlock,2,6'
}
check 'keys and doors that can be used in any order take little effort' any_order

slow_patrol() {
    cat >rounds.lua <<'END'
level { walls = "#", player = "@", goal = ">" }
enemy("snail", { from = "S", speed = 0.1, choose = function() return 1, 0 end,
  path = function(o) return { { x = o.x, y = o.y }, { x = o.x + 40, y = o.y } } end })
END
    printf '%s\n' '#S..................#' '#####################' '#@.>#################' >rounds.txt
    has "$(scurry check rounds.lua rounds.txt 2>err || true)" "snail 'S' at 1,0 has a path, but stays at 19,0"
}
check 'a patrol is watched for as long as it breaks new ground' slow_patrol

status_of() { scurry check keep.lua "$@" >out 2>err && echo 0 || echo $?; }

words() {
    same "$(status_of set --set sight=9)" 1
    has "$(cat out)" "west from 3,1 opens door '+' at 2,1, and keys goes from 1 to 0"
    has "$(cat out)" "no nearer to the goal than 3,1, beside door '+' at 4,1"
    has "$(cat out)" "caught by eye 'E' at 1,1 (seen)"
    has "$(cat out)" 'set/2-fine.txt: passes; won in 0.80 s, with plenty to spare'
    has "$(cat out)" '6 of 7 levels fail.'
    has "$(scurry check keep.lua set/2-fine.txt --pace 1 --format csv 2>err)" ',ok,,,360,,'
}
check 'a finding says what to look at' words

severities() {
    same "$(status_of set/10-lock.txt) $(status_of set/10-lock.txt --allow softlock)" '1 0'
    same "$(status_of set/2-fine.txt) $(status_of set/2-fine.txt --forbid hideout)" '0 1'
    refuses 'give one of unreadable' check keep.lua set --allow sotflock
    refuses 'both allowed and forbidden' check keep.lua set --allow clear --forbid clear
    has "$(scurry check chase dungeon -n 16 --target 2,2 --goal 70,36 --effort 0.001 2>err || true)" \
        'unsettled: whether the level can be won is not known'
    sed 's/error("boom")/if tick % 9 == 0 then catch() end/' keep.lua >timed.lua
    has "$(scurry check timed.lua set/bomb.txt --effort 0.05 2>err || true)" 'use the tick or dice'
    sed 's/error("boom")/return near(99, 1, "eye")[1].distance/' keep.lua >needy.lua
    level needy.txt '#E.....###' '###@b.>###'
    has "$(scurry check needy.lua needy.txt 2>err || true)" 'unsettled: whether there is a softlock is not known: the rule fails when'
    same "$(findings set/2-fine.txt --goal 1,1 | cut -d' ' -f1)" 'set/2-fine.txt,misplaced,1,1'
    level aimless.txt '#@.......#'
    has "$(scurry check chase aimless.txt 2>err || true)" 'unreadable: there is nothing to win'
}
check '--allow and --forbid decide the exit status' severities

seeds() {
    sed 's/spots(p.sight, 90)/tick == 1 and math.random(2) == 1/' keep.lua >fickle.lua
    lost=$(for seed in 1 2 3 4 5 6 7 8; do
        scurry check fickle.lua set/deep/watched.txt --seed $seed >out 2>err || echo $seed
    done | head -n 1)
    has "$(scurry check fickle.lua set/deep/watched.txt --seeds 8 2>err | grep unwinnable)" "(seed $lost)"
    has "$(scurry check wander set/2-fine.txt --walls '#' --goal 8,1 -n 1 --seed 3 2>err || true)" 'seed 3'
}
check 'with --seeds a level must pass with each' seeds

report() {
    cp set/10-lock.txt 'set/=<b>&"x",y.txt'
    mkdir page
    echo mine >page/mine.scene
    same "$(status_of set --set sight=9 --report page)" 1
    for scene in page/0*.scene; do scurry run "$scene" >replay.csv; done
    has "$(scurry run page/*10_lock*softlock.scene | tail -n 1 | tr , ' ')" '16 0 0 0 0 1 '
    has "$(xmllint --xpath 'string(//table)' page/report.html)" '=<b>&"x",y.txt'
    same "$(grep -c '<script\|src=\|href="[a-z]*:' page/report.html)" 0
    has "$(cat page/report.html)" '<animate attributeName="points"'
    has "$(xmllint --xpath 'string(//ul)' page/report.html)" ddoor
    has "$(cd set && scurry check ../keep.lua ./=* =* --format csv 2>../err | tail -n 1)" '"./=<b>&""x"",y.txt",softlock'

    same "$(status_of set/2-fine.txt --report page)" 0
    same "$(find page -mindepth 1 | sort | xargs)" 'page/mine.scene page/report.html'
    echo mine >page/report.html
    refuses "no report of scurry's" check keep.lua set/2-fine.txt --report page
}
check 'a report has scenes that replay, keeps names as text, and replaces only itself' report
