#!/bin/sh
# --svg and --record, read back by an XML parser, a JSON parser and asciinema's own player.
. tests/support/lib.sh

# ask FILE XPATH: the namespace is dropped, so that elements can be named plainly.
ask() { sed '1s/ xmlns="[^"]*"//' "$1" | xmllint --xpath "$2" -; }

# The level's strokes, painted back on a grid with a letter for each colour in order of appearance.
squares() {
    ask "$1" '//g[@id="level"]/path/@d' | tr -d '\n' | sed 's/ d=/\nd/g; s/[Mm]/\n& /g; s/[h"]/ /g' | awk '
        $1 == "d" { colour++ }
        $1 == "M" { x = 0; y = int($3); rows = y >= rows ? y + 1 : rows }
        /^[Mm]/ { x += $2; for (i = 0; i < $4; i++) at[x++, y] = sprintf("%c", 96 + colour) }
        END { for (y = 0; y < rows; y++) { for (x = 0; (x, y) in at; x++) printf "%s", at[x, y]; print "" } }'
}

# The glyphs of a screen, put back in their rows and columns.
glyphs() {
    ask "$1" '/svg/g/text' | sed 's/&lt;/</; s/&gt;/>/; s/&amp;/\&/' | awk -F '"' '
        { y = int($4 / 18); row[y] = sprintf("%-" int($2 / 9) "s%s", row[y], substr($0, length - 7, 1)) }
        END { for (i = 0; i <= y; i++) print row[i] }'
}

cat >hook.txt <<'END'
#########
#...#.#.#
#.#.#.###
#...#...#
#.......#
#########
END

level() {
    same "$(scurry traps hook.txt --target 5,1 --svg hook.svg)" "$(scurry traps hook.txt --target 5,1)"
    same "$(ask hook.svg 'string(/svg/title)')" 'Traps in hook.txt'
    same "$(ask hook.svg 'string(/svg/text[last()])')" 'scurry traps hook.txt --target 5,1 --svg hook.svg'
    has "$(ask hook.svg 'string(/svg)')" 'Target 5,1: 9 arrive, 11 get stuck in 1 trap, 1 is cut off.'
    has "$(ask hook.svg 'string(/svg/g)' | tr -d '\n')" '.chaserarrivesxgetsstuck(55%)?endshere~cutoff'
    # Walls, stuck, the trap's pin, the target, cut off, and arrives.
    same "$(squares hook.svg)" 'aaaaaaaaa
abbcadaea
ababafaaa
abbbafffa
abbbffffa
aaaaaaaaa'
}
check 'traps draws each cell as a square, under its summary' level

beside_csv() {
    same "$(scurry hideouts hook.txt --format csv --svg csv.svg)" "$(scurry hideouts hook.txt --format csv)"
    scurry hideouts hook.txt --svg text.svg
    same "$(ask csv.svg '/svg/g')" "$(ask text.svg '/svg/g')"
    same "$(squares csv.svg | tr -c 'a\n' . | tr a '#')" "$(cat hook.txt)"
    exits 1 'which is over 0%' traps hook.txt --target 5,1 --fail-over 0 --svg failed.svg
    xmllint --noout failed.svg
}
check 'hideouts draws too; CSV and a failed check make no difference' beside_csv

way() {
    printf '@....#&\n' >apart.txt
    scurry outwit chase apart.txt --goal 4,0 --svg way.svg --format csv
    same "$(squares way.svg)" abbbcde
    has "$(ask way.svg 'string(/svg/g)' | tr -d '\n')" '@>>>X&@you>v<^way'
    has "$(ask way.svg 'string(/svg)')" 'At 4,0 by tick 24 (0.40 s)'
    exits 1 'No way' outwit chase apart.txt --goal 6,0 --svg way.svg --format csv
    has "$(ask way.svg 'string(/svg)')" 'No way: walls cut 6,0 off from 0,0.'
}
check 'outwit draws its way, or says that there is none' way

# noise WIDTH HEIGHT: as few long strokes as a level is likely to have.
noise() {
    awk -v w="$1" -v h="$2" 'BEGIN { for (y = 0; y < h; y++) { for (x = 0; x < w; x++)
        printf "%s", (x * x + 7 * y * y + x * y) % 101 < 30 ? "#" : "."; print "" } }'
}

large() {
    noise 512 512 >large.txt
    scurry traps large.txt --svg large.svg --format csv | head -n 1
    [ "$(ask large.svg 'count(//*)')" -lt 300 ]
    [ "$(wc -c <large.svg)" -lt 2000000 ]
    same "$(squares large.svg | tr -c 'a\n' . | tr a '#')" "$(cat large.txt)"
    noise 2051 7 >long.txt
    scurry traps long.txt --svg long.svg >/dev/null
    same "$(squares long.svg | awk '{ print length }' | xargs)" '684 684 684'
}
check 'a large level takes few elements, and loses no cell up to 1,024' large

last_screen() {
    same "$(scurry run all --ticks 90 --svg all.svg)" "$(scurry run all --ticks 90)"
    same "$(glyphs all.svg)" "$(scurry run all --ticks 90 --screen 80x24)"
    scurry run chase dead-end --screen 30x6 --svg small.svg
    has "$(glyphs small.svg | tail -n 1)" '@ you  > chaser  ? stuck'
    scurry run chase --screen 1x1 --svg dot.svg --record dot.cast
    xmllint --noout dot.svg
}
check 'run draws its last screen, and always a legend' last_screen

names() {
    export LC_ALL=C.UTF-8
    map=$(printf '<a>&"\\\303\251\360\237\220\201\033.txt')
    cp hook.txt "$map"
    scurry run chase "$map" --ticks 1 --svg name.svg --record name.cast
    shown=$(printf '<a>&"\\\303\251\360\237\220\201?.txt')
    same "$(ask name.svg 'string(/svg/title)')" "Tick 1 of chase, in $shown"
    command=$(head -n 1 name.cast | jq -r .command)
    same "$(ask name.svg 'string(/svg/desc)')" "$command"
    mv name.svg first.svg
    PATH=$(dirname "$SCURRY"):$PATH bash -c "$command"
    cmp name.svg first.svg
}
check 'any name is escaped, and the command makes the same picture again' names

# plays CAST: in a terminal of 80 by 24, and leaves the last frame there.
plays() {
    launch --version
    keys "clear; LC_ALL=C.UTF-8 asciinema play -s 100 $1 && touch $1.played; read -r _" Enter
    eventually [ -e "$1.played" ]
}

film() {
    scurry run all --ticks 120 --record all.cast >/dev/null
    same "$(head -n 1 all.cast | jq -c '[.version, .width, .height]')" '[2,80,24]'
    same "$(jq -s '[.[1:][][0] * 30 | . * 1000 | round] | unique == [range(0; 61) * 1000]' all.cast)" true
    plays all.cast
    same "$(screen)" "$(scurry run all --ticks 120 --screen 80x24)"
    # The target is black on white.
    has "$(term capture-pane -e -p -t "t$count")" "$(printf '\033[38;5;16m\033[48;5;231m@')"
    scurry run all --ticks 3 --record odd.cast >/dev/null
    same "$(jq -sc '[.[1:][][0]] | unique' odd.cast)" '[0,0.033333,0.05]'
}
check '120 ticks are two seconds at 30 frames, and play to the last screen' film

record_live() {
    launch 'all --seed 4 --paused --unicode --record live.cast'
    await PAUSED
    term resize-window -t "t$count" -x 70 -y 20
    keys '>'
    await 'tick 60 '
    term resize-window -t "t$count" -x 80 -y 24
    keys '>'
    await 'tick 120 '
    eventually last_row_has '? help'
    screen | head -n 21 >shown
    [ ! -e live.cast ]
    keys C-c
    eventually [ -e live.cast ]
    same "$(jq -sr '.[1:][] | select(.[1] == "r")[2]' live.cast | xargs)" '70x20 80x24'
}
last_row_has() { screen | sed -n 24p | grep -qF "$1"; }
check 'the live view records, through changes of size' record_live

play_live() {
    plays live.cast
    same "$(screen | head -n 21)" "$(cat shown)"
}
check 'and that plays as it was shown' play_live

record_too_much() {
    launch ''
    await 'tick '
    keys q
    eventually at_prompt "t$count"
    keys "clear; (trap '' XFSZ; ulimit -f 40; exec scurry all --record full.cast)" Enter
    await 'NOT RECORDING'
    await 'Recording stopped'
    [ "$(jq -s length full.cast)" -gt 1 ]
    keys q
    await '2 ready'
}
check 'a recording that fills the disk says so at once, and keeps whole frames' record_too_much

refusals() {
    refuses 'cannot save no/a.svg' run chase --ticks 2000000000 --svg no/a.svg
    refuses 'cannot save no/a.svg' hideouts town --svg no/a.svg
    refuses 'cannot save no/a.cast' --record no/a.cast
    refuses 'would write over hook.txt' run chase --svg hook.txt
    cp hook.txt level.svg
    refuses 'would write over the map level.svg' traps ./level.svg --svg level.svg
    refuses 'not standard output' traps hook.txt --svg -
    refuses 'both name' run chase --svg both --record ./both
    refuses 'both name' run chase --save both --record both
    refuses 'needs a terminal' --record none.cast
    same "$(echo none.cast*)" 'none.cast*'
}
check 'a file that cannot or must not be written is refused at once' refusals

cut_short() {
    mkdir kept
    echo old | tee kept/a.svg >kept/a.cast
    scurry run wander --ticks 2000000000 --every 1 --svg kept/a.svg --record kept/a.cast 2>err | head -n 1
    has "$(cat err)" 'the run was cut short, so kept/a.cast was not written'
    (ulimit -f 8 && exits 2 'cannot save kept/a.cast' run all --ticks 10 --record kept/a.cast)
    same "$(cat kept/*)" 'old
old'
}
check 'old files stay, with no draft beside them, unless the new are whole' cut_short
