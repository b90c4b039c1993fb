#!/bin/sh
# Captures the real program in tmux as an SVG. usage: picture.sh SVG_TOOL OUTPUT
tool=$PWD/$1 output=$PWD/$2
case $1 in /*) tool=$1 ;; esac
HOME=$(mktemp -d)
export HOME LC_ALL=C.UTF-8 XDG_STATE_HOME="$HOME"
. tests/support/lib.sh
set -e

scurry run all --seed 49 --set target.speed=5 --ticks 130 --save picture.scene >/dev/null
launch 'picture.scene'
await 'End of the scene'
keys c c
await ' at '
term capture-pane -e -N -p -t "t$count" | "$tool" 80 24 >"$output"
term kill-server
rm -r "$HOME"
