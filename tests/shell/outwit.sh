#!/bin/sh
# scurry outwit, as a command.
. tests/support/lib.sh

printf '&#@....\n' >clear.map
printf '@......\n.###.#&\n.....#.\n' >lure.map
printf '@..&.\n' >corridor.map

clear_run() {
    same "$(scurry outwit chase clear.map --goal 6,0 --format csv | tr '\n' ' ')" \
        'tick,x,y 0,3,0 8,4,0 16,5,0 24,6,0 '
    has "$(scurry outwit chase clear.map --goal 6,0)" 'At 6,0 by tick 24 (0.40 s); a clear run ends at tick 24'
    same "$(scurry outwit chase clear.map --goal 6,0 --format csv --pace 10 | tail -n 1)" 18,6,0
    same "$(scurry outwit chase clear.map --goal 6,0 --format csv --pace 2px/frame --tile 12 | tail -n 1)" 18,6,0
    exits 0 'really 6.667 cells/s' outwit chase clear.map --goal 6,0 --pace 7
    same "$(scurry outwit chase clear.map --goal 2,0 --format csv)" tick,x,y
}
check 'a clear run keeps to the pace' clear_run

trick() {
    text=$(scurry outwit chase lure.map --goal 6,2 --save lure.scene)
    has "$text" 'by tick 128 (2.13 s); a clear run ends at tick 56'
    has "$text" 'wait 5, south 2'
    has "$text" '!!######'
    lacks "$text" 'holds'
    scurry run lure.scene >replay.csv
    same "$(tail -n 1 replay.csv | cut -d, -f1)" 128
    same "$(sed -n 's/^at \([0-9]*\) target /\1,/p' lure.scene)" \
        "$(scurry outwit chase lure.map --goal 6,2 --format csv | sed 1d)"
}
check 'a trick is drawn, and saved as a scene' trick

steps() {
    has "$(scurry outwit chase puzzle-4)" '--steps draws it'
    scurry outwit chase lure.map --goal 6,2 --steps --screen 24x9 --svg steps.svg >steps.txt
    same "$(grep tick steps.txt | head -n 2 | xargs)" 'tick 40, waited 5 tick 120'
    # The chaser is where a run has it after the same wait.
    scurry run chase lure.map --ticks 40 --screen 24x7 | sed -n 2,4p >run.txt
    same "$(sed -n '2s/<.*/</p' steps.txt)" "$(sed -n '1s/<.*/</p' run.txt)"
    has "$(head -n 1 run.txt)" '<'
    # And in the next part, where a run along the same way has it.
    scurry outwit chase lure.map --goal 6,2 --format csv >way.csv
    scurry run chase lure.map --path way.csv --ticks 120 --screen 24x7 | sed -n 2p >run.txt
    same "$(sed -n '7s/\^.*/^/p' steps.txt)" "$(cat run.txt)"
    has "$(cat run.txt)" '^'
    has "$(cat steps.svg)" '>@</text>'
}
check '--steps draws a way in parts, each at its own tick' steps

no_way() {
    exits 1 'No way to 4,0; a clear run' outwit chase corridor.map --goal 4,0 --format csv
    same "$(cat out)" tick,x,y
    exits 1 'walls cut 0,0 off' outwit chase clear.map --goal 0,0 --format csv
    exits 1 "starts in an enemy's cell" outwit chase corridor.map --goal 4,0 --target 3,0 --format csv
    exits 1 'No way to hide' outwit chase corridor.map --hide --format csv
    exits 1 'was not written' outwit chase corridor.map --goal 4,0 --save none.scene
    [ ! -e none.scene ]
}
check 'no way is exit 1, with the cause' no_way

hiding() {
    has "$(scurry outwit chase clear.map --hide)" 'Hidden at 2,0 by tick 0 (0.00 s), and safe there for ever'
    printf '&......\n.#####.\n...@...\n' >ring.map
    exits 1 'No way to hide' outwit chase ring.map --hide --preset perfect --format csv
    has "$(scurry outwit chase ring.map --hide)" 'for ever'
}
check '--hide needs no goal' hiding

caveats() {
    has "$(scurry outwit wander clear.map --goal 6,0 --seed 7)" 'holds for seed 7.'
    exits 0 'holds for seed 1, within --ticks 90' outwit wander clear.map --goal 6,0 --ticks 90 --format csv
    has "$(scurry outwit chase lure.map --goal 6,2 --ticks 127)" 'No way to 6,2 up to tick 127'
    scurry outwit chase lure.map --goal 6,2 --ticks 128
}
check 'an answer says what it depends on' caveats

summaries() {
    same "$(scurry outwit chase lure.map --goal 6,2 --summary)" "verdict,ticks,least,clear,spare
fastest,128,128,56,8"
    exits 1 'No way' outwit chase corridor.map --goal 4,0 --summary
    same "$(tail -n 1 out)" none,,,24,
    exits 2 'none ends before' outwit chase dungeon -n 16 --target 2,2 --goal 70,36 --effort 0.002 --summary
    has "$(tail -n 1 out)" unsettled,,
    exits 0 'There may be a faster way' outwit chase dungeon -n 16 --target 2,2 --goal 70,36 --any --format csv
    has "$(scurry outwit chase lure.map --goal 6,2 --svg lure.svg)" 'tightest step is south from 0,0'
    has "$(cat lure.svg)" 'with 8 ticks (0.13 s) to spare'
}
check '--summary gives the verdict, and one short of a proof is noted' summaries

many() {
    same "$(scurry outwit chase lure.map --goal 6,2 --vary pace=3,7.5 --seeds 2 --shard 2/2)" \
        "pace,seed,verdict,ticks,least,clear,spare
7.5,1,fastest,128,128,56,8
7.5,2,fastest,128,128,56,8"
    same "$(scurry outwit chase --goal 4,0 --vary map=corridor.map,clear.map | cut -d, -f1,2 | tr '\n' ' ')" \
        'map,verdict corridor.map,none clear.map,fastest '
    has "$(scurry outwit chase lure.map --goal 6,2 --vary pace=3:12:3 --plot - --screen 100x40)" 'can be won'
    refuses 'show one way' outwit chase lure.map --goal 6,2 --seeds 2 --save many.scene
    refuses 'add --vary' outwit chase lure.map --goal 6,2 --plot -
}
check 'many searches are made as a sweep is' many

interrupted() {
    launch 'outwit chase dungeon -n 20 --target 2,2 --goal 70,36 --summary --save early.scene'
    await 'a way by tick'
    keys C-c
    await 'found,'
    await 'was interrupted'
    await '130 ready'
    scurry run early.scene >/dev/null
}
check 'Ctrl-C gives the best way so far' interrupted

limits() {
    exits 2 'fill the limit of 1 MiB' outwit chase dungeon --hide --preset perfect --set chase.speed=1 --memory 1 --format csv
    refuses 'give --goal X,Y, or --hide' outwit chase lure.map
    refuses 'leave out --goal or --hide' outwit chase lure.map --hide --goal 0,0
    refuses '--goal 1,1 is a wall' outwit chase lure.map --goal 1,1
    refuses 'off the map' outwit chase lure.map --goal 9,9
    refuses 'is on a wall' outwit chase lure.map --goal 6,2 --target 1,1
    refuses 'from 0.01 to 60' outwit chase lure.map --goal 6,2 --pace 61
    refuses '--tile 32' outwit chase lure.map --goal 6,2 --pace 2px/frame
    refuses 'by --pace' outwit chase lure.map --goal 6,2 --set target.speed=3
}
check 'what cannot be settled is exit 2' limits
