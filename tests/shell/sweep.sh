#!/bin/sh
. tests/support/lib.sh

grid='sweep all --ticks 90 --hash --vary wander.ray=0.1:0.3:0.1 --vary glow.count=3,9 --seed 5 --seeds 2'
# shellcheck disable=SC2086
scurry $grid --threads 4 >whole.csv

order() {
    same "$(cut -d , -f 1-4 whole.csv | sed -n '1,4p;$p' | tr '\n' ' ')" 'wander.ray,glow.count,seed,tick 0.1,3,5,90 0.1,3,6,90 0.1,9,5,90 0.3,9,6,90 '
    same "$(wc -l <whole.csv | tr -d ' ')" 13
}
check 'every combination comes in a fixed order' order

equal() {
    sed 1d whole.csv | while IFS=, read -r ray count seed row; do
        same "$row" "$(scurry run all --ticks 90 --hash --set wander.ray="$ray" --set glow.count="$count" --seed "$seed" | tail -n 1)"
    done
}
check 'each row equals the single run' equal

many() {
    scurry sweep wander --ticks 3 --seeds 5000 --threads 8 --hash >eight.csv
    scurry sweep wander --ticks 3 --seeds 5000 --threads 1 --hash | cmp - eight.csv
}
check 'threads do not change the order' many

shards() {
    seq 14 | parallel --will-cite -k "'$SCURRY' $grid --shard {}/14" | awk 'NR == 1 { header = $0; print } $0 != header' >joined.csv
    cmp whole.csv joined.csv
}
check 'under GNU parallel, the shards together equal the whole' shards

check 'a bad value is found before any run' refuses 'from 0 to 32' sweep wander --vary wander.ray=1:40:1
check 'so is a bad combination' refuses 'may not exceed' sweep glow --vary glow.near=1,7
check 'a step must lead from A to B' refuses A:B:STEP sweep wander --vary wander.ray=3:1:1

ctrl_c() {
    launch 'sweep ecosystem --seeds 100000 >cut.csv'
    await '%, '
    keys C-c
    await '130 ready'
    same "$(awk -F , 'NF != 7 || (NR > 1 && $1 != NR - 1)' cut.csv)" ''
    [ "$(wc -l <cut.csv)" -gt 1 ]
    same "$(tail -c 1 cut.csv)" ''
}
check 'it shows progress, and Ctrl-C leaves whole rows' ctrl_c
