#!/bin/sh
# traps and hideouts, as commands and live.
. tests/support/lib.sh

printf '.#@#.\n...##\n' >tiny.map

trap_rows() {
    same "$(scurry traps tiny.map --format csv | tr '\n' ' ')" \
        'x,y,outcome,end_x,end_y,steps,shortest 0,0,stuck,0,0,0,4 2,0,arrives,2,0,0,0 4,0,cut-off,4,0,0, 0,1,arrives,2,0,3,3 1,1,arrives,2,0,2,2 2,1,arrives,2,0,1,1 '
    same "$(scurry traps tiny.map --format csv --start 0,0 --set chase.insight=4 | tail -n 1)" 0,0,arrives,2,0,4,4
}
check 'traps gives a row for each start' trap_rows

all_starts() {
    printf '&#@#.\n...##\n' >marked.map
    for command in traps hideouts; do
        has "$(scurry $command marked.map)" 'marked starts only'
        same "$(scurry $command marked.map --all-starts)" "$(scurry $command tiny.map)"
    done
}
check '--all-starts looks past the marks' all_starts

hideout_rows() {
    same "$(scurry hideouts tiny.map --format csv | tr '\n' ' ')" 'x,y,caught_from,connected 0,0,4,5 2,0,4,5 4,0,1,1 0,1,5,5 1,1,5,5 2,1,5,5 '
    same "$(scurry hideouts tiny.map --format csv --within 1 | sed -n 2p)" 0,0,2,2
}
check 'hideouts gives a row for each open cell' hideout_rows

summaries() {
    has "$(scurry traps tiny.map)" '4 arrive, 1 gets stuck in 1 trap, 1 is cut off.'
    has "$(scurry traps tiny.map)" 'A 0,0: 1'
    has "$(scurry hideouts tiny.map)" 'Of 26 connected pairs, 24 arrive; 7.7% get stuck.'
}
check 'the summaries name the worst traps and the best hideouts' summaries

rooms() {
    printf '%s\n' '.........#.#.........' '.........#&#.........' '.........#.#.........' \
        '.#########.#########.' '.....................' >wings.map
    listed=$(scurry hideouts wings.map | grep -o ' [A-E] [0-9]*,[0-2]:' | awk '{ print $2 + 0 < 10 ? "west" : "east" }' | sort | xargs)
    same "$listed" 'east west'
}
check 'hideouts lists one cell of each room' rooms

gates() {
    scurry traps tiny.map --fail-over 20
    exits 1 '1 of 5 connected pairs' traps tiny.map --fail-over 19.9
    exits 1 'over 7%' hideouts tiny.map --fail-over 7% --format csv
    scurry hideouts tiny.map --fail-over 0 --preset perfect
    exits 0 'nothing to judge' traps tiny.map --start 4,0 --fail-over 0
}
check '--fail-over gates a level' gates

fits() {
    launch 'hideouts town'
    await 'Caught from only'
    await '0 ready'
    has "$(screen)" 'scurry hideouts town'
}
check 'a picture fits the terminal' fits

progress() {
    launch 'hideouts town --set chase.insight=200 --threads 1'
    await '%, 0:'
    keys C-c
}
check 'long work shows its progress' progress

overlays() {
    launch 'chase tiny.map --paused --start 2,1'
    await PAUSED
    keys t
    await 'gets stuck (20%)'
    keys Down
    await 'gets stuck (0%)'
    keys t
    await 'catch you (mean 92%)'
    keys c Right w
    await 'cleared the hideouts'
}
check 'live, traps follow the target and an edit clears the hideouts' overlays

slices() {
    launch 'chase town --set chase.insight=200 --threads 1'
    await agents
    keys t t
    await 'Finding the hideouts'
    keys Space
    await PAUSED
    has "$(screen)" 'Finding the hideouts'
}
check 'keys act while the hideouts are being found' slices
