#!/bin/sh
# A sweep's series, summaries, presets, maps and plots.
# shellcheck disable=SC2086
. tests/support/lib.sh

# Two corridors, one with a wall across it.
printf '%s\n' '#########' '#.......#' '#########' >corridor.txt
printf '%s\n' '#########' '#...#...#' '#########' >shut.txt
grid='sweep wander --vary preset=classic,frantic --vary ray=1,3 --ticks 130 --seeds 5'

series() {
    scurry sweep all --vary glow.count=3,9 --seeds 2 --series --every 50 --ticks 120 --hash >got.csv
    for glowing in 3 9; do
        for seed in 1 2; do
            scurry run all --set glow.count=$glowing --seed $seed --every 50 --ticks 120 --hash |
                sed "1s/^/glow.count,seed,/; 2,\$s/^/$glowing,$seed,/"
        done
    done | awk 'NR == 1 || !/^glow/' | diff - got.csv
}
check 'a series has the rows of each run' series

long_series() {
    long='wander corridor.txt -n 1 --every 1 --ticks 17000'
    for seed in 1 2 3; do scurry run $long --seed $seed | sed "1d; s/^/$seed,/"; done >runs.csv
    scurry sweep $long --seeds 3 --series --threads 3 | sed 1d | cmp - runs.csv
}
check 'so has one that is too long to hold' long_series

# summarise KEYS: from rows whose first KEYS fields name the group, by two passes over the values.
summarise() {
    awk -F , -v keys="$1" 'NR > 1 {
        key = ""
        for (i = 1; i <= keys; i++) key = key $i ","
        if (!(key in runs)) order[++groups] = key
        runs[key]++
        for (i = keys + 1; i <= NF; i++) if ($i != "") value[key, i, ++n[key, i]] = $i
    }
    END {
        for (g = 1; g <= groups; g++) {
            key = order[g]
            printf "%s%d", key, runs[key]
            for (i = keys + 1; i <= NF; i++) {
                count = n[key, i]; sum = squares = 0; min = max = value[key, i, 1]
                if (!count) { printf ",,,,"; continue }
                for (j = 1; j <= count; j++) sum += value[key, i, j]
                for (j = 1; j <= count; j++) {
                    v = value[key, i, j]; squares += (v - sum / count) ^ 2
                    if (v + 0 < min + 0) min = v
                    if (v + 0 > max + 0) max = v
                }
                printf ",%.6f,%s,%s,%s", sum / count, (count > 1 ? sprintf("%.6f", sqrt(squares / (count - 1))) : ""), min, max
            }
            print ""
        }
    }'
}

summaries() {
    scurry $grid | cut -d , -f 1,2,5- | summarise 2 >expected.csv
    scurry $grid --summary --threads 1 | sed 1d | diff expected.csv -
    scurry $grid --series | cut -d , -f 1,2,4- | summarise 3 >expected.csv
    scurry $grid --summary --series --threads 7 | sed 1d | diff expected.csv -
    same "$(scurry $grid --summary --series | head -n 1 | cut -d , -f 1-9)" \
        preset,wander.ray,tick,runs,agents_mean,agents_sd,agents_min,agents_max,turning_mean
}
check 'a summary equals what awk makes of the rows' summaries

empty_values() {
    hunt='sweep chase --vary map=shut.txt,corridor.txt --target 7,1 -n 1 --catches --seeds 9 --series --every 10 --ticks 60'
    scurry $hunt >rows.csv
    same "$(grep -c '^corridor.txt,.,20,.*,$' rows.csv | sed 's/[1-8]/some/')" some
    cut -d , -f 1,3- rows.csv | summarise 2 >expected.csv
    scurry $hunt --summary --plot hunt.svg | sed 1d | diff expected.csv -
    lacks "$(cat hunt.svg)" nan
    same "$(scurry sweep chase shut.txt --start 1,1 --target 7,1 --catches --summary | cut -d , -f 1,18-)" \
        'runs,catches_mean,catches_sd,catches_min,catches_max,first_catch_mean,first_catch_sd,first_catch_min,first_catch_max
1,0.000000,,0,0,,,,'
}
check 'empty values are left out of a summary' empty_values

names() {
    printf '%s\n' tick,x,y 0,1,1 20,2,1 >path.csv
    common='--ticks 40 --hash --catches --path path.csv --set wander.turn=9'
    scurry sweep wander --vary map=corridor.txt,gallery --vary PRESET=wary,frantic $common >got.csv
    for map in corridor.txt gallery; do
        for preset in wary frantic; do
            scurry run wander $map --preset $preset $common | sed -n "1s/^/map,preset,seed,/p; \$s/^/$map,$preset,1,/p"
        done
    done | awk 'NR == 1 || !/^map/' | diff - got.csv
    scurry sweep wander --vary map=corridor.txt,shut.txt --walls '#' --ticks 0
}
check 'each map and preset gives the single run' names

odd=$(printf '=1+1,@a,-b,c;"d",<e>&\033[m')
odd_names() {
    echo "$odd" | tr , '\n' | while read -r name; do cp corridor.txt "./$name"; done
    same "$(scurry sweep wander --vary "map=$odd" --ticks 9 --plot odd.svg | cut -d , -f 1 | tr '\n' ' ')" \
        'map ./=1+1 ./@a ./-b "c;""d""" <e>&?[m '
    has "$(xmllint --xpath 'string(/*)' odd.svg)" '<e>&?[m'
}
check 'no name becomes a formula, a control code or markup' odd_names

shards() {
    for options in --summary --series '--summary --series'; do
        scurry $grid $options >whole.csv
        for shards in 3 6; do
            for shard in $(seq $shards); do scurry $grid $options --shard "$shard/$shards"; done |
                awk 'NR == 1 { h = $0; print } $0 != h' | cmp - whole.csv
        done
    done
}
check 'joined shards equal the whole' shards

svg() {
    scurry $grid >plain.csv
    scurry $grid --plot rows.svg | cmp - plain.csv
    scurry $grid --plot summary.svg --summary >/dev/null
    cmp rows.svg summary.svg
    scurry $grid --series --plot time.svg >/dev/null
    text=$(xmllint --xpath 'string(/*)' time.svg)
    for label in 'time (seconds)' 'share of open cells' 'preset, wander.ray (cells):' 'frantic, 3' 'agents = 10'; do
        has "$text" "$label"
    done
    same "$(xmllint --xpath 'count(//*[@class = "mean"])' time.svg)" 12 # four lines in each of three panels
}
check 'a plot is labelled XML, beside the same CSV' svg

# 0, 10 and 40 agents, given out of order, must lie on a straight line from corner to corner.
counts='sweep chase corridor.txt --vary count=40,0,10 --ticks 0'
places() {
    scurry $counts --plot counts.svg >/dev/null
    same "$(xmllint --xpath 'string(//*[@class = "mean"]/@d)' counts.svg | tr , ' ' |
        awk '{ printf "%.2f %.2f %d", ($4 - $2) / ($6 - $2), ($5 - $3) / ($7 - $3), ($7 < $3) }')" '0.25 0.25 1'
    scurry $counts --plot - --screen 40x40 >counts.txt
    has "$(cat counts.txt)" 'chase.count (agents)'
    grep -q '^ *0 +o' counts.txt
    grep -q '^ *40 + .*o$' counts.txt
    lacks "$(cat counts.txt)" seed,tick
    same "$(awk 'length > 40' counts.txt)" ''
}
check 'points are drawn where their values are' places

little() {
    for options in '--vary ray=1' '--series' '--vary ray=1,2 --summary --shard 1/9'; do
        scurry sweep wander --ticks 0 $options --plot little.svg >/dev/null
        xmllint --noout little.svg
        lacks "$(cat little.svg; scurry sweep wander --ticks 0 $options --plot - --screen 1x1)" nan
    done
}
check 'one point, or none, can be plotted' little

kept() {
    echo old >kept.svg
    launch 'sweep ecosystem --series --seeds 100000 --plot kept.svg >/dev/null'
    await '%, '
    keys C-c
    await '130 ready'
    same "$(cat kept.svg*)" old
}
check 'Ctrl-C leaves an old plot alone' kept

check '--every alone gets a note' exits 0 'add --series' sweep wander --every 5 --ticks 9
check 'an unwritable plot stops the work' refuses 'cannot save' $grid --plot nowhere/a.svg
check 'a plot is an SVG' refuses 'ends in .svg' $grid --plot a.png
check 'a plot needs an axis' refuses 'add --vary or --series' sweep wander --plot -
check 'and few enough lines' refuses 'limit is 12' sweep wander --series --vary ray=1:13:1 --plot -
check 'hashes are not summed' refuses 'leave out --hash' $grid --summary --hash
check 'an unknown preset is named' refuses 'it has classic' sweep wander --vary preset=wary,shy
check 'so is a missing map' refuses 'lost.txt: no such file' sweep wander --vary map=gallery,lost.txt
check 'and one that a start does not fit' refuses 'shut.txt: --start' sweep wander --vary map=corridor.txt,shut.txt --start 4,1
check 'a varied map takes no operand' refuses 'leave it out' sweep wander pond --vary map=gallery
check 'nor a varied preset its option' refuses 'leave out --preset' $grid --preset wary
