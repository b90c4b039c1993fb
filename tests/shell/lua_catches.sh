#!/bin/sh
# How a plain rule catches the player, and that every tool agrees.
. tests/support/lib.sh

first_catch() { scurry run "$@" --catches --ticks 30 2>err | tail -n 1 | sed 's/.*,//'; }

cones() {
    printf '%s\n' '#######' '#&....#' '#..#..#' '#.....#' '#######' >room
    echo 'param("far", 4) param("wide", 90) function step(me) if spots(p.far, p.wide) then catch("seen") end end' >eye.lua
    same "$(first_catch eye.lua room --target 5,1)" 1
    same "$(first_catch eye.lua room --target 5,1 --set far=3.9)" ''
    same "$(first_catch eye.lua room --target 2,2)" 1
    same "$(first_catch eye.lua room --target 2,2 --set wide=88)" ''
    same "$(first_catch eye.lua room --target 4,2)" ''
}
check 'spots() is bounded by its range, its angle and walls' cones

bodies() {
    printf '%s\n' '#########' '#.......#' '#@..&...#' '#.......#' '#########' >hall
    echo 'param("radius", 1) function step(me) end' >troll.lua
    same "$(first_catch troll.lua hall --target 3,1)" 0
    scurry outwit troll.lua hall --goal 7,2 --set radius=0.9 >out
    scurry outwit troll.lua hall --goal 7,2 >out || status=$?
    same "${status:-0}" 1
}
check 'a body that covers the centre of a cell catches there' bodies

decimals() {
    echo 'param("wait", 0.1) state("a") state("b") function step(me) if p.wait == 0.1 then me.state = "b" end end' >timer.lua
    same "$(scurry run timer.lua classic -n 1 --ticks 1 --save new.scene | tail -n 1)" 1,1,0,1
    same "$(head -n 1 new.scene)" 'scurry scene 3'
    sed 's/scene 3/scene 2/' new.scene >old.scene
    exits 1 differs run old.scene
}
check 'a parameter reads as its decimal, but not in a scene of version 2' decimals

twins() {
    echo 'function spawn(me) for _ = 1, 40 do clone() end end function step(me) end' >twins.lua
    echo '@....' | scurry run twins.lua - -n 0 --ticks 1 --save twins.scene >out
    awk '/^end/ { print "at 0 add twins 1,0\nat 0 remove twins 40\nat 0 wall 3,0" } 1' twins.scene >edited.scene
    exits 1 differs run edited.scene
    same "$(tail -n 1 out)" 1,40,40
}
check 'an input may remove a clone that the one before it made' twins
