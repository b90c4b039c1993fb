#!/bin/sh
# The bundled puzzles, and a native map's goal.
. tests/support/lib.sh

needs_a_trick() {
    scurry outwit chase "$1" --format csv >way.csv
    last=$(tail -n 1 way.csv | cut -d, -f1)
    clear=$(scurry outwit chase "$1" -n 0 --format csv | tail -n 1 | cut -d, -f1)
    [ "$last" -gt "$clear" ]
    same "$(scurry run chase "$1" --path way.csv --ticks "$last" --catches | tail -n 1 | cut -d, -f6-)" 0,
    status=0
    scurry outwit chase "$1" --preset perfect >/dev/null 2>&1 || status=$?
    same "$status" 1
}
for puzzle in 1 2 3 4 5; do
    check "puzzle $puzzle is won by the chaser's flaw, and not by running" needs_a_trick "puzzle-$puzzle"
done

goal() {
    printf '; goal 2,0\n@...\n' >remark.map
    refuses --goal outwit chase remark.map -n 0
    printf '@...\r\n; Scurry: Goal 2,0 \r\n' >goal.map
    same "$(scurry outwit chase goal.map -n 0 --format csv | tail -n 1)" 8,2,0
    printf '@.#.\n; scurry: goal 2,0\n' >wall.map
    refuses 'wall.map:2: the goal must be a cell of floor' map wall.map
}
check "only its own line gives a map a goal" goal
