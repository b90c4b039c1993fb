# For the tests of mistaken rules. It follows lib.sh.
# shellcheck shell=sh

# bad LINE CAUSE TEXT: the text, with \n between its lines, ends a run with that cause at that line.
bad() {
    printf '%b\n' "$3" >bad.lua
    exits 2 "$2" run bad.lua classic -n 1 --ticks 3
    has "$(cat err)" "bad.lua:${1:+$1:} "
}

# in_call CAUSE STATEMENTS [TOP_LEVEL]: the same for statements on the third line, within step(me).
in_call() { bad 3 "$1" "field('n', 0) param('sight', 1) ${3:-}\nfunction step(me)\n$2\nend"; }
