#!/bin/sh
# The pinned hashes and the kept scenes, which no later release may change; and saving.
. tests/support/lib.sh

pinned() {
    for lanes in 4 8 16; do
        SCURRY_LANES=$lanes sh "$ROOT/tests/tools/hashes.sh" --threads $((lanes / 4)) >hashes.txt
        diff "$ROOT/tests/scenes/hashes.txt" hashes.txt
    done
}
check 'the pinned hashes hold at every vector width and thread count' pinned

for file in "$ROOT"/tests/scenes/*.scene "$ROOT"/tests/scenes/*/*.scene; do
    if grep -q '^rule ' "$file" && lacks_lua_for chase-lua; then continue; fi
    check "${file#"$ROOT"/tests/scenes/} replays" scurry run "$file"
done

# Here, and not among the tests named lua_*, so that every compiler is held to them.
pinned_rules() {
    for threads in 1 3; do
        scurry rules | sed '/^$/,$d; s/ .*//' | while read -r rule; do
            case $rule in keep | labyrinth) level=$rule-2 ;; *) level=dungeon ;; esac
            echo "$rule: $(scurry run "$rule" "$level" -n 600 --set target.speed=20 --ticks 40 \
                --threads $threads --hash | tail -n 1)"
        done | diff "$ROOT/tests/scenes/rules.txt" -
    done
}
lacks_lua_for chase-lua || check 'each bundled rule has its pinned hash, on any threads' pinned_rules

round_trip() {
    scurry run all --seed 9 --set target.speed=4 --ticks 333 --hash --save a.scene >first.csv
    scurry run a.scene --hash --save b.scene >second.csv
    cmp first.csv second.csv
    cmp a.scene b.scene
    { printf '\357\273\277'; awk '{ printf "%s\r\n", $0 }' a.scene; } >windows.scene
    scurry run windows.scene --hash | cmp first.csv -
}
check 'a saved run replays, also with CRLF and a BOM' round_trip

differs() {
    awk '/^at 120 check/ { print "at 70 target 3,3" } 1' a.scene >edited.scene
    exits 1 'differs at the check of tick 120' run edited.scene
}
check 'a replay that differs names the first check that failed' differs

cut_short() {
    head -n 90 a.scene >cut.scene
    refuses 'cut short' run cut.scene
}
check 'a cut scene is refused' cut_short
check 'a scene cannot be given a seed' refuses 'replays as it was saved' run a.scene --seed 2

failed_save() {
    mkdir kept
    echo old >kept/x.scene
    status=0
    (ulimit -f 1; scurry run all --ticks 0 --save kept/x.scene >/dev/null 2>err) || status=$?
    has "$status $(cat err)" '2 scurry: cannot save kept/x.scene: File too large'
    same "$(ls kept) $(cat kept/x.scene)" 'x.scene old'
    refuses 'cannot save' run chase --save nowhere/x.scene
}
check 'a failed save keeps the old file' failed_save

interrupted() {
    "$SCURRY" run wander --ticks 2000000000 --every 1000 --save long.scene >long.csv &
    eventually test -s long.csv || { kill $!; return 1; }
    kill $!
    wait $! || true
    same "$(scurry run long.scene --every 2000000000 | tail -n 1)" "$(tail -n 1 long.csv)"
}
check 'a run that is ended still saves its scene' interrupted
