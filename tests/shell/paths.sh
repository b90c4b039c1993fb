#!/bin/sh
# Catches, paths, and a game's own log beside the rule.
. tests/support/lib.sh

echo '&....@' >line.map
last() { scurry "$@" 2>err | tail -n 1; }
caught() { last "$@" --catches | awk -F, '{ print $(NF - 1) "," $NF }'; }
hash_of() { last "$@" --hash | sed 's/.*,//'; }

catches() {
    same "$(scurry run chase line.map --catches --hash --ticks 0 | head -n 1)" tick,agents,moving,stuck,arrived,catches,first_catch,hash
    same "$(caught run chase line.map --ticks 36) $(caught run chase line.map) $(caught sweep chase line.map)" '0, 1,37 1,37'
    same "$(caught run chase line.map -n 3)" 3,37
    same "$(caught run chase line.map --target 0,0)" 1,0
    same "$(hash_of run all --catches --ticks 60)" "$(hash_of run all --ticks 60)"
}
check 'each agent counts once, and counting changes nothing' catches

parting() {
    printf 'tick,x,y\n100,2,0\n' >away.csv
    same "$(caught run chase line.map --path away.csv)" 2,37
    printf 'tick,x,y\n0,0,0\n0,5,0\n' >through.csv
    same "$(caught run chase line.map --path through.csv --save through.scene)" 2,0
    same "$(caught sweep chase line.map --path through.csv) $(caught run through.scene)" '2,0 2,0'
}
check "the player's move counts too, and so does a second meeting" parting

printf 'tick,x,y\n0,4,0\n10,3,0\n100,1,0\n' >play.csv
played=$(hash_of run chase line.map --path play.csv --ticks 110 --save play.scene)

replays() {
    same "$(hash_of run play.scene)" "$played"
    same "$(hash_of sweep chase line.map --path play.csv --ticks 110)" "$played"
    same "$(hash_of run chase line.map --path play.scene --ticks 110)" "$played"
    [ "$(hash_of run chase line.map --ticks 110)" != "$played" ]
    scurry run chase classic --set target.speed=9 --save stroll.scene --trace >strolled
    scurry run chase classic --path stroll.scene --trace | cmp - strolled
}
check 'run, sweep and a scene agree on a path, a stroll included' replays

reads() {
    printf '%b' "$1" >log.csv
    shift
    same "$(hash_of run chase line.map --path log.csv --ticks 110 "$@")" "$played"
}
check 'no header' reads '0 4 0\n10  3 0\n100 1 0'
check "a spreadsheet's" reads '\0357\0273\0277Run 3;;\r\n\r\n"Y";Note;Tick;X\r\n0,5;"a;b";0;4,5\r\n;;;\r\n0;;10;3\r\n0;;100;1,9\r\n'
check 'frames and pixels' reads 'frame,x,y\n0,144,16\n5,112,16\n50,48,16\n' --tile 32 --rate 30
check 'ticks and pixels' reads 'tick,x,y\n0,144,16\n10,112,16\n100,48,16\n' --tile 32
check 'ticks and cells, beside a tile' reads 'tick,x,y\n0,4,0\n10,3,0\n100,1,0\n' --tile 32 --rate 30
check 'units in the header' reads 'time_ms\tposX (px)\tposY (px)\n0\t4\t0\n167\t3\t0\n1667\t1\t0\n' --tile 1
check 'frames and cells' reads 'frame,x_cells,y_cells\n0,4,0\n10,3,0\n100,1,0\n' --tile 32

bad() {
    printf '%b' "$2" >bad.csv
    refuses "$1" run chase line.map --path bad.csv
}
check 'a word for a number' bad "bad.csv:3: x is 'two'" 'tick,x,y\n0,1,0\n8,two,0\n'
check "a spreadsheet's error is no comment" bad "bad.csv:2: the time is '#REF!'" 'tick,x,y\n#REF!,1,0\n'
check 'a short row' bad 'bad.csv:2: this row lacks y' 'tick,x,y\n0,1\n'
check 'decimal commas between commas' bad 'bad.csv:2: this row has more' 'tick,x,y\n0,1,0,0,5\n'
check 'time that goes back' bad 'bad.csv:3: tick 2 comes after tick 8' 'tick,x,y\n8,1,0\n2,1,0\n'
check 'part of a tick' bad 'a whole number' 'tick,x,y\n0.5,1,0\n'
check 'off the map' bad 'bad.csv:2: 6,0 is off the map' 'tick,x,y\n0,6,0\n'
check 'pixels of no size' bad '--tile 32' 'tick,x_px,y_px\n0,1,0\n'
check 'two movers' bad 'second id' 'tick,id,x,y\n0,0,1,0\n0,1,1,0\n'
check 'two columns for x' bad 'two columns could be x' 'tick,player_x,enemy_x,y\n0,1,1,0\n'
check 'an unknown header' bad 'no header names the columns' 'row,column,when\n0,1,0\n'

own_trace() {
    scurry run all --trace --ticks 90 --every 30 >trace.csv
    exits 0 'to tick 90; the widest gap is 0 cells' run all --against trace.csv --tolerance 0
    exits 1 'they part at tick 0' run all --against trace.csv --seed 2
    cut -d, -f1,2,4,5 trace.csv >kindless.csv
    refuses 'add a column named kind' run all --against kindless.csv
}
check 'our own trace passes' own_trace

ports() {
    printf 'frame,id,x_px,y_px\n0,0,16,16\n4,0,44,16\n8,0,92,16\n' >port.csv
    set -- run chase line.map --against port.csv --tile 32 --rate 30
    exits 1 'port.csv:4: they part at tick 16: chaser 0 is at 2.875,0.500 in the log and at 2.375,0.500' "$@"
    has "$(cat err)" "reason: Moving east"
    exits 1 'tick 16' "$@" --tolerance 15px
    exits 0 '3 of its 3 rows' "$@" --tolerance 16px
    printf 'tick,id,x,y\n16,0,2,0\n8,0,1,0\n900,0,5,0\n' >cells.csv
    exits 0 'to tick 900' run chase line.map --against cells.csv
    refuses 'after the run ends' run chase line.map --against cells.csv --ticks 5
    printf 'tick,id,x,y\n0,1,0.5,0.5\n' >stranger.csv
    exits 1 'no such agent' run chase line.map --against stranger.csv
}
check 'a port parts where it is further off than the tolerance' ports

live() {
    printf 'tick,id,x,y\n0,0,2.5,0.5\n' >ghost.csv
    launch 'chase line.map --path play.csv --against ghost.csv --paused --save live.scene'
    await 'G logged'
    screen | grep -q '>.*G.*@'
    keys q
    await '0 ready'
    same "$(hash_of run live.scene --ticks 0)" "$(hash_of run play.scene --ticks 0)"
}
check 'live, the path moves the target and the log shows as ghosts' live
