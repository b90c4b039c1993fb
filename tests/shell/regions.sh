#!/bin/sh
# Which cells the analyses judge: not the void round a level, or only one region.
. tests/support/lib.sh

printf '%s\n' '#######' '#..#..#' '#.....#' '#######' '      #' '      #' '      #' '      #' '      #' '      ########' >void.txt
printf '%s\n' '########' '#&.#.&.#' '#..#...#' '########' >rooms.map
rows() { scurry "$@" --format csv 2>err | sed 1d | wc -l | tr -d ' '; }

void() {
    same "$(rows traps void.txt) $(rows hideouts void.txt)" '9 9'
    has "$(cat err)" 'left out the 99 blank cells'
    has "$(scurry traps void.txt 2>&1)" 'Target 3,2: 9 arrive'
    same "$(rows traps void.txt --target 0,9)" 108
    same "$(rows hideouts void.txt --region 0,9)" 36
    has "$(scurry run chase void.txt 2>&1)" '--target 3,2 is inside'
}
check 'the blank outside is left out' void

pocket() {
    printf '%s\n' '############' '           #' '# ######## #' '# # #      #' '# ### ######' '#           ' '############' >maze.txt
    same "$(rows traps maze.txt --all-starts)" "$(scurry map maze.txt 2>/dev/null | tr -cd . | wc -c)"
}
check 'a maze with a way in is no void, though it seals a cell off' pocket

region() {
    same "$(rows hideouts rooms.map) $(rows hideouts rooms.map --region 1,1) $(rows hideouts rooms.map --target 5,2)" '10 4 6'
    same "$(scurry traps rooms.map --region 1,1 --format csv | sed 1d)" 1,1,arrives,1,1,0,0
    same "$(rows traps rooms.map --region 4,1 --all-starts)" 6
    refuses 'nearest floor is' traps rooms.map --region 3,1
}
check '--region limits both' region

strict() {
    scurry traps rooms.map --fail-over 0
    exits 1 '1 of 2 pairs (50%) fails to arrive' traps rooms.map --fail-over 0 --strict
    scurry traps rooms.map --fail-over 50 --strict
    exits 1 '10 of 20 pairs' hideouts rooms.map --fail-over 0 --strict
    exits 1 '2 of 12 pairs' hideouts rooms.map --fail-over 0 --strict --within 3
}
check '--strict counts starts that are cut off' strict
