#!/bin/sh
# scurry outwit on the bundled games.
. tests/support/lib.sh

# The last row of the run has no catch, and a win at the way's last tick.
replays() {
    scurry outwit "$1" "$2" --any --format csv >way.csv 2>/dev/null
    same "$(head -n 1 way.csv)" tick,x,y,move
    end=$(($(tail -n 1 way.csv | cut -d, -f1) + $3))
    same "$(scurry run "$1" "$2" --path way.csv --catches --ticks "$end" 2>/dev/null |
        awk -F, 'END { print $(NF - 2), $NF }')" "0 $end"
}
check 'a way through the keep replays to a win' replays keep keep-1 0
check 'a way by turns wins at the end of its last turn' replays labyrinth labyrinth-3 1
lacks_expat || check 'a way with an action replays to a win' replays heist heist-1 0

printf '%s\n' 'level { goal = "X", walls = "#" }' 'enemy("bat", { from = "b", like = "chase", speed = 1 })' \
    'thing("door", { from = "d", blocks = true })' \
    'thing("pit", { from = "p", fields = { n = 0 }, watch = function(me)' \
    '  me.n = (me.n + 1) % 64 if me.touching and me.n < 40 then catch() end end })' >pits.lua

turns() {
    text=$(scurry outwit labyrinth labyrinth-3)
    has "$text" 'by turn 60; a clear run ends at turn 4.'
    has "$text" 'north from 5,7 in turn 1,'
    lacks "$text" tick
    has "$(scurry outwit labyrinth labyrinth-1 --hide)" 'Hidden at 3,3 by turn 2,'
    refuses 'no pace to vary' outwit labyrinth --vary pace=3,5
}
check 'a game by turns is told in turns' turns

waits() {
    printf '#######\n#@.p.X#\n#######\n' >pit.txt
    has "$(scurry outwit pits.lua pit.txt 2>&1)" 'wait 4'
    has "$(scurry outwit keep --any 2>&1)" 'o wait'
}
check 'a way waits for a thing' waits

hopeless() {
    printf '########\n#b.@.dX#\n########\n' >shut.txt
    exits 1 'No way to 6,1, even with no enemy' outwit pits.lua shut.txt --summary
    cp pits.lua help.lua
    echo 'enemy("imp", { from = "i", fields = { n = 0 }, watch = function(me) me.n = me.n + 1
        if me.n == 1e6 then die(near(9, "door")[1]) end end })' >>help.lua
    printf '########\n#i.@.dX#\n########\n' >shut.txt
    exits 2 'an enemy might help' outwit help.lua shut.txt --summary --effort 0.05
}
check 'a level that is shut with no enemy has no way, unless one might open it' hopeless

tunnel() {
    printf '%s\n' 'level { goal = "X" } thing("dot")' \
        'player { move = function(dx, dy) return target.x + dx < 0 and width - 1 or dx, dy end }' >tunnel.lua
    printf '######\n.@##X.\n######\n' >tunnel.txt
    has "$(scurry outwit tunnel.lua tunnel.txt 2>&1)" '<<@ ####XX<<'
}
check 'an arrow into a tunnel points the way that the player went' tunnel
