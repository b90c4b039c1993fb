#!/bin/sh
# No option or signal loses a file or an edit.
. tests/support/lib.sh

kept_path() { sed -n 's/.*is kept in //p' "$1"; }

levels() {
    printf '&..@\n' >my.map
    printf 'WWW\nW.W\nWWW\n' >letters.txt
    printf '1,1,1\n1,0,1\n1,1,1\n' >other.csv
    # shellcheck disable=SC2094
    refuses 'write over the map' run chase - --save my.map <my.map
    # shellcheck disable=SC2094
    refuses 'write over the map' run chase - --walls W --save letters.txt <letters.txt
    refuses 'write over the map' run chase --save other.csv
    same "$(cat my.map letters.txt other.csv | tr -d '\n')" '&..@WWWW.WWWW1,1,11,0,11,1,1'
}
check '--save never replaces a level' levels

others() {
    echo 'Dear diary' >notes.txt
    exits 0 'is kept in' run chase --save notes.txt
    same "$(cat "$(kept_path err)")" 'Dear diary'
    scurry run wander --save notes.txt 2>err >/dev/null
    same "$(cat err)" ''
    cp "$ROOT/tests/scenes/chase.scene" played.scene
    XDG_STATE_HOME=/dev/null exits 0 'is kept in played.scene.old' run chase --save played.scene
    cmp played.scene.old "$ROOT/tests/scenes/chase.scene"
}
check '--save keeps a copy of what no command could make again' others

cut_by_pipe() {
    scurry run wander --ticks 50 --seed 2 --save h.scene >/dev/null
    cp h.scene whole.scene
    scurry run wander --ticks 100000 --every 1 --save h.scene 2>err | head -n 1 >/dev/null
    has "$(cat err)" 'cut short, so h.scene ends at tick'
    cmp "$(kept_path err)" whole.scene
    scurry run h.scene >/dev/null
}
check 'a run that a pipe cuts short says so' cut_by_pipe

dangling() {
    mkdir -p links there
    ln -s ../there/real.scene links/link.scene
    scurry run chase --save links/link.scene >/dev/null
    test -L links/link.scene
    scurry run there/real.scene >/dev/null
}
check 'a dangling link is written through' dangling

full_disk() {
    awk 'BEGIN { while (n++ < 100) printf "%0100d\n", 0 }' | tr 0 . >field.map
    launch --version
    keys 'ulimit -f 8; scurry chase field.map --paused --seed 1' Enter
    await PAUSED
    keys w q
    await 'Your edits would be lost'
    await 'File too large'
    same "$(find state -name 'chase-*')" ''
    keys q
    await '2 ready'
}
check 'q writes first, and stays if that fails' full_disk

ambient_save() {
    mkdir going
    launch '--ambient --save going/last.scene'
    await '#'
    rmdir going
    keys q
    await 'Your scene would be lost'
}
check 'so does --ambient' ambient_save

blocked() {
    mkfifo pipe
    echo '&..@' >pipe &
    launch 'chase pipe --paused'
    await PAUSED
    keys M
    await 'reading the map'
    keys Escape
    await 'Given up'
    keys M
    await 'reading the map'
    keys .
    await 'tick 1 '
    keys M
    await 'reading the map'
    echo '&.@..' >pipe
    await 'target 2,0'
    keys M q
    await '0 ready'
}
check 'a file that blocks holds up no key' blocked

both_kept() {
    rm -rf state
    for cell in 1 2; do
        term new-session -d -s "twin$cell" -x 80 -y 24 "exec '$SCURRY' chase classic --paused --target $cell,1"
        eventually twin_shows $cell PAUSED
        term send-keys -t "twin$cell" a
        eventually twin_shows $cell Added
    done
    term kill-session -t twin1 \; kill-session -t twin2
    eventually two_reminders
    same "$(grep -h '^at 0 add' state/scurry/*.scene | sort | tr '\n' ' ')" 'at 0 add chaser 1,1 at 0 add chaser 2,1 '
}
twin_shows() { term capture-pane -p -t "twin$1" | grep -q "$2"; }
two_reminders() { [ "$(sort -u state/scurry/untold 2>/dev/null | wc -l)" -eq 2 ]; }
check 'two runs that are hung up at once keep a scene each' both_kept
