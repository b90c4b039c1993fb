#!/bin/sh
# Prints tests/scenes/hashes.txt: the last row of some runs, totals and hash. Options are passed on.
set -eu

while read -r run; do
    # shellcheck disable=SC2086
    echo "$run: $("$SCURRY" run $run --hash "$@" | tail -n 1)"
done <<'RUNS'
chase --set target.speed=9
wander
ecosystem --ticks 3600
glow --set target.speed=3
all --set target.speed=5 --ticks 1800
chase dungeon --set chase.insight=20 --set target.speed=12 -n 40000 --ticks 20
wander town --preset wary -n 40000 --ticks 20
wander town --preset frantic -n 40000 --ticks 20
ecosystem town --preset classic -n 7000 --ticks 5
glow town --preset chain -n 70000 --ticks 20
RUNS
