#!/bin/sh
# Values in a game's own units, and the chaser's real speed.
. tests/support/lib.sh

hash_of() { scurry run "$@" --hash 2>/dev/null | tail -n 1; }

exact() {
    for speed in 3px/frame 90px/s '90 PX/S' 2.8125cells/s 0.046875cells/tick; do
        same "$(hash_of glow --tile 32 --rate 30 --set "glow.speed=$speed")" "$(hash_of glow --set glow.speed=2.8125)"
    done
    same "$(hash_of wander --tile 32px --rate 30 --set ray=48px --set trail=20frames)" "$(hash_of wander --set ray=1.5 --set trail=40)"
    same "$(hash_of ecosystem --set hunger=0.01energy/frame --set ripple=500ms)" "$(hash_of ecosystem --set hunger=0.6 --set ripple=30)"
    same "$(scurry sweep wander --tile 16 --vary ray=8:24:8px --ticks 0 | cut -d, -f1 | tr '\n' ' ')" 'wander.ray 0.5 1 1.5 '
}
check 'a value with a unit is exactly the plain one' exact
check 'a length is no speed' refuses "'px' does not fit; give a plain number of cells/s, or a unit such as px/frame" run chase --tile 32 --set speed=3px
check 'a share has no length' refuses 'does not fit' run wander --tile 32 --set jitter-chance=1px
check 'an unknown unit' refuses "'furlongs' does not fit" run wander --set ray=2furlongs
check 'pixels need a tile' refuses '--tile 32' run wander --set ray=48px
check 'part of a tick' refuses 'which is 2.4' run wander --rate 50 --set trail=2frames
check 'two units in a range' refuses 'one unit' sweep wander --tile 8 --vary ray=1px:2cells:1

printf '&%0149d@\n' 0 | tr 0 . >track.map
place_after() { scurry run chase track.map --trace --ticks 301 "$@" 2>err | tail -n 1 | cut -d, -f4 | cut -c1-5; }

carry() {
    same "$(place_after --set speed=14.9)" 60.50
    has "$(cat err)" 'chase.speed=14.9 really runs at 12 cells/s'
    same "$(place_after --set speed=14.9 --set carry=on | awk '{ printf "%.1f", $1 }') $(cat err)" '75.0 '
    same "$(place_after --set speed=15) $(cat err)" '75.50 '
    scurry run chase track.map --set carry=1 --set speed=14.9 --save carry.scene >/dev/null
    same "$(head -n 1 carry.scene)" 'scurry scene 2'
    scurry run carry.scene
}
check 'the chaser carries time over, or says what it really does' carry
