#!/bin/sh
# Gives each fuzzer some seeds, and runs it. usage: run.sh BUILD LIBFUZZER_FLAG...
# TARGETS picks from map, scene and options.
set -eu
build=$1
shift

seed() {
    seeds=$((seeds + 1))
    # shellcheck disable=SC2059
    printf "$2" >"$build/$1/corpus/seed$seeds"
}

seeds=0
mkdir -p "$build/map/corpus" "$build/scene/corpus" "$build/options/corpus"
cp maps/classic.map maps/dead-end.map "$build/map/corpus"
cp tests/scenes/*.scene "$build/scene/corpus"
seed map 'type octile\nheight 2\nwidth 3\nmap\n@.T\n...\n'
seed map '3 3\n,0,1,2,3\n0,1,-1,,S\n1,1,0,2147483649,1\n\n2,1,1,1,1,\n'
seed map 'm = [[1, 0.5, 1], // x\n [true,\n 0, 1]];\nn = {\n"#@#",\n"# #"}\n'
seed map '; 1\n# L1\n # # #\n#   &\n\n+-+\n| |\n+-o\n\n<data>\n\342\226\210;;\342\226\210\n</data>\n'
seed options 'sweep\nall\n--vary\nwander.ray=0:1:0.5\n--vary=glow.count=1,2\n--seeds\n3\n--shard\n1/2\n-n5\n'
seed options 'run\nchase\nclassic\n--set\nchase.speed=3\n--preset\nperfect\n--target\n1,1\n--start\n2,2\n--screen\n80x24\n'
seed options 'traps\nclassic\n--within\n3\n--fail-over\n5%%\n--walls\n1-3\n--level\n1\n--format\ncsv\n'

for target in ${TARGETS:-map scene options}; do
    echo "fuzzing $target"
    "$build/tests/fuzz/$target" -max_len=6000 -artifact_prefix="$build/$target/" "$@" "$build/$target/corpus" \
        2>"$build/$target/log" || { tail -n 50 "$build/$target/log"; exit 1; }
    tail -n 1 "$build/$target/log"
done
