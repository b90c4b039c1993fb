#!/bin/sh
# run, map and params, and what bad input gets.
. tests/support/lib.sh

printf '; A room\n#####\n#&.@#\n#####\n' >room.map

columns() {
    same "$(scurry run wander --ticks 0 | head -n 1)" tick,agents,turning,bumps,coverage
    same "$(scurry run ecosystem --ticks 0)" "$(printf 'tick,spores,darters,grazers,births,deaths\n0,60,8,4,0,0')"
    same "$(scurry run glow --ticks 0 --hash | head -n 1)" tick,agents,retreating,mean_distance,hash
    has "$(scurry run all --ticks 0)" tick,chase.agents,chase.moving,chase.stuck,chase.arrived,wander.agents
}
check 'each demo has its columns' columns

rows() {
    same "$(scurry run chase room.map --ticks 25 --every 10 | tr '\n' ' ')" \
        'tick,agents,moving,stuck,arrived 0,1,1,0,0 10,1,1,0,0 20,1,0,0,1 25,1,0,0,1 '
    same "$(scurry --ticks 5 run --trace chase - <room.map | tail -n 1)" 5,0,chaser,2.000000,1.500000,0.0000,moving
    same "$(scurry run ecosystem -n 30 --ticks 0 | tail -n 1)" 0,150,20,10,0,0
    same "$(scurry run chase room.map --preset perfect --set chase.insight=0 --hash)" "$(scurry run chase room.map --hash)"
}
check 'rows come at tick 0, every Kth and the last' rows

rounding() {
    scurry run glow room.map --trace --set glow.jitter=8 >trace.csv
    has "$(cat trace.csv)" ',4.999999,'
    lacks "$(cat trace.csv)" ',5.000000,'
}
check 'rounding never moves a position into another cell' rounding

picture() {
    scurry run chase --screen 80x24 --ticks 100 >screen.txt
    same "$(wc -l <screen.txt | tr -d ' ') $(awk 'length > 80' screen.txt)" '24 '
    has "$(cat screen.txt)" 'tick 100  target 20,9'
    has "$(scurry run chase room.map --screen 80x24)" 'A room'
}
check '--screen prints the picture' picture

maps() {
    same "$(scurry map room.map)" "$(sed 1d room.map)"
    printf 'type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n@OTW\r\n.GS.' >ai.map
    same "$(scurry map ai.map)" "$(printf '####\n....')"
    for file in "$ROOT"/maps/*.map; do
        same "$(scurry map "$(basename "$file" .map)")" "$(grep -v '^;' "$file" && grep '^; scurry: goal' "$file")"
    done
}
check 'maps are printed as they were understood' maps

selectors_in_text() {
    printf 'WWWWW\nWpbbW\nW.@>W\nWWWWW\n' >sketch.txt
    same "$(scurry map sketch.txt --solid W --player p --enemies b --goal '>' | paste -s -d ' ' -)" \
        '##### #@&&# #...# ##### ; scurry: goal 3,2'
    has "$(scurry map sketch.txt --walls W --layers)" "'b': 2"
    refuses "finds no 'q'" map sketch.txt --walls W --player q
}
check 'selectors choose characters' selectors_in_text

text_guesses() {
    same "$(printf -- '-----\n|.o.|\n-----\n' | scurry map - | sed -n 2p)" '#...#'
    same "$(printf 'o---o\n|   |\no---o\n' | scurry map - | sed -n 1p)" '#####'
    printf 'oak,elm,ash\n2,-1,2\n2,-1,2\n2,2,2\n' >named.csv
    refuses 'start it with ;' map named.csv
    same "$(sed '1s/^/;/' named.csv | scurry map - | sed -n 1p)" '#.#'
    refuses 'such as 1,3' map named.csv --walls 5-1
}
check 'pellets are floor, and names of tiles are no heading' text_guesses

params() {
    has "$(scurry params wander | grep wander.ray | tr -s ' ')" 'wander.ray cells 0..32 1 How far'
    has "$(scurry params)" perfect
    lacks "$(scurry params glow)" wander
}
check 'params lists units, ranges, defaults and presets' params

help() {
    same "$(scurry help)" "$(scurry --help)"
    same "$(scurry help traps)" "$(scurry traps --help)"
}
check 'help is --help' help

help_beside_file() {
    wanted=$(scurry help outwit)
    mkdir beside && cd beside
    printf '###\n#.#\n###\n' >outwit
    same "$(scurry help outwit)" "$wanted"
    same "$(scurry outwit --help)" "$wanted"
}
check "a map with a command's name does not hide its help" help_beside_file

scene_as_map() {
    exits 0 'took only the map that this scene of glow began on' sweep "$ROOT/tests/scenes/glow.scene"
}
check 'a scene that stands for a map says so' scene_as_map

printf '###\n###\n' >solid.map
printf 'type octile\nheight 3\nwidth 2\nmap\n..\n..\n' >cut.map
printf '\211PNG\r\n\032\n\000\000' >binary.map
check 'an unknown demo' refuses 'chase, wander, ecosystem, glow, all' run chaes
check 'an unknown command' refuses 'run, sweep' rnu
check 'an unknown map' refuses 'ambush' run chase nowhere
check 'an unknown option' refuses 'nearest is --ticks' run chase --tikcs 3
check 'an option with one dash' refuses 'option -seed; the nearest is --seed' run chase -seed 3
check 'an unknown letter' refuses 'unknown option -z;' run chase -z
check 'an unknown parameter' refuses 'nearest is wander.ray' run wander --set rey=2
check 'a short name that fits several' refuses 'chase.speed, wander.speed' run all --set speed=2
short_name() { same "$(scurry run chase --set speed=3 --hash)" "$(scurry run chase --set chase.speed=3 --hash)"; }
check 'a short name that fits one' short_name
check "another demo's parameter" refuses 'parameter of wander' run chase --set wander.ray=2
check "another demo's parameter, varied" refuses 'parameter of glow' sweep wander --vary glow.speed=1,2
check 'saving over the map' refuses 'write over the map' run chase room.map --save ./room.map
check 'an unknown preset' refuses 'flawed, perfect' run chase --preset best
check 'an option of another command' refuses '--trace is for run' map classic --trace
check 'a missing value' refuses '--seed needs' run chase --seed
check 'a number out of range' refuses 'from 0 to 32' run wander --set wander.ray=33
check 'near above far' refuses 'may not exceed glow.far' run glow --set glow.near=9
check 'a start on a wall' refuses 'nearest floor is 1,1' run chase room.map --start 0,1
check 'a target off the map' refuses '0,0 to 4,2' run chase room.map --target 5,0
check 'a map with no floor' refuses 'no floor' map solid.map
check 'a cut map' refuses 'cut short' map cut.map
check 'a binary file' refuses 'UTF-8' map binary.map
check 'a folder' refuses 'directory' map .
check 'no terminal' refuses "'scurry run'" chase
check 'control codes in a name' refuses '?[2J?' map "$(printf '\033[2J\nx')"

full_disk() {
    status=0
    scurry run chase >/dev/full 2>err || status=$?
    same "$status $(cat err)" '2 scurry: cannot write the output: No space left on device; make room, or send it elsewhere'
}
check 'a full disk' full_disk

notice() { exits 0 'died out' run ecosystem --set ecosystem.hunger=60; }
check 'a run says when it dies out' notice
