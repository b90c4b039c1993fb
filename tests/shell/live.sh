#!/bin/sh
# The real program in tmux, at 80 by 24, as a user would drive it.
. tests/support/lib.sh

tour() {
    launch '--seed 1'
    await '? stuck'
    keys Space r
    await 'tick 0  target 20,9   PAUSED'
    keys Right Right S-Up . . '>'
    await 'tick 62  target 22,4'
    for demo in '2 wander' '3 ecosystem' '4 glow' '5 all'; do
        keys "${demo% *}"
        await "[$demo]"
    done
    keys Tab p
    await 'perfect'
    keys m '?'
    await 'zoom in, out'
    keys q
    await '0 ready'
    lacks "$(screen)" '####'
}
check 'the demos, the target, pause and step' tour

same_picture() {
    launch 'all yard --seed 4 --paused'
    await PAUSED
    keys '>' '>' '>' ,
    await 'tick 179 '
    same "$(screen | head -n 21)" "$(scurry run all yard --seed 4 --ticks 179 --screen 80x24 | head -n 21)"
}
check 'the terminal shows the picture that run prints' same_picture

story() {
    launch 'chase dead-end'
    await 'stuck 1'
    keys Space 0 '>' '>' '>' i
    await 'Stuck: the target is 5 east and 0 south; east is a wall, and there is no other'
    keys '<' '<'
    await 'Moving east: the target was 7 east and 0 south; it closes the wider gap'
    keys Right Right Right w
    await 'cursor 12,4'
    keys Escape
    await 'PAUSED   agents' # a key that came in the same read as Esc would be Alt and that key
    keys '>' '>'
    await 'tick 180  target 16,4   PAUSED   agents 1  moving 0  stuck 0  arrived 1'
    keys e Down Down Down 9 Enter
    await '9* cells'
    keys s
    await 'Save the scene as'
    keys story.scene Enter
    await 'Saved story.scene'
    keys q
    await '--set chase.insight=9'
    lacks "$(screen)" unsaved
    same "$(scurry run story.scene | tail -n 1)" 180,1,0,0,1
}
check 'stuck, rewound, explained, edited, tuned and saved' story

replay() {
    launch story.scene
    keys + + +
    await 'every check held'
    await 'tick 180 '
}
check 'a scene replays live, and stops at its end' replay

replay_in_place() {
    cp "$ROOT/tests/scenes/chase.scene" own.scene
    launch 'own.scene --paused --save own.scene'
    await PAUSED
    keys q
    await '0 ready'
    eventually at_prompt "t$count"
    cmp own.scene "$ROOT/tests/scenes/chase.scene"
    sed 's/^seed .*/seed 99/' own.scene >other.scene
    exits 1 differs run other.scene --save other.scene
    same "$(tail -n 1 other.scene)" "$(tail -n 1 own.scene)"
}
check 'a scene that is saved over itself is not cut short' replay_in_place

overwriting() {
    echo precious >mine.map
    launch 'chase classic --paused --target 1,1 --start 2,2'
    await PAUSED
    keys Right w S mine.map Enter
    await 'Overwrite it?'
    keys n
    await 'Save the map as'
    same "$(cat mine.map)" precious
    keys C-u no/such.map Enter
    await 'Not saved'
    keys S mine.map Enter y
    await 'Saved mine.map'
    same "$(scurry map mine.map | sed -n 2,3p | tr '\n' ' ')" '#@#......# #.&......# '
}
check 'saving asks before it overwrites, and survives a failure' overwriting

reload() {
    launch 'chase mine.map --paused'
    await PAUSED
    printf '..@\n' >mine.map
    keys Down w M
    await 'Your edits are kept in'
    await 'target 2,0'
    scurry run state/scurry/chase-*.scene
}
check 'reading the map again keeps the edits that it replaces' reload

converting() {
    printf 'WWWWW\nW&.@W\nWWWWW\n' >sheet.txt
    launch 'chase sheet.txt --walls W --paused'
    await PAUSED
    keys S . Enter
    await 'not a regular file'
    keys S 'sheet.txt ' Enter
    await 'would become plain rows'
    keys y M
    await 'Map sheet.txt, 5 by 3'
    has "$(screen)" '##########'
}
check 'a map that is saved over its source is read again as it was saved' converting

no_state_folder() {
    launch --version
    keys 'XDG_STATE_HOME=/dev/null scurry --paused --seed 1' Enter
    await PAUSED
    keys w q
    await 'Your edits would be lost'
    keys q
    await '2 ready'
}
check 'if edits cannot be kept, quitting asks first' no_state_folder

suspend() {
    launch 'wander --seed 1'
    await 'coverage'
    keys C-z
    await Stopped
    same "$(term display -p -t "t$count" '#{cursor_flag}#{mouse_any_flag}#{alternate_on}')" 100
    lacks "$(screen)" '[0n'
    keys fg Enter
    await coverage
    same "$(term display -p -t "t$count" '#{cursor_flag}#{mouse_any_flag}#{alternate_on}')" 011
    keys q
    await '0 ready'
}
check 'Ctrl-Z gives the terminal back, and fg repaints' suspend

overload() {
    launch 'ecosystem town -n 3000 --seed 1'
    await spores
    keys + + + + + +
    await 'x64, real x'
    keys Space
    await PAUSED
}
check 'the real speed shows when it cannot keep up' overload

keeps_facing() {
    launch 'chase --paused --seed 3 --facing -1,0'
    await PAUSED
    keys e j l q
    await 'scurry chase --seed 3 --facing -1,0 --set'
}
check 'the command that is printed after tuning keeps --facing' keeps_facing
