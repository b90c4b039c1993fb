#!/bin/sh
# The manual and the completions are held to the program's tables, and their examples are run.
. tests/support/lib.sh
PATH=$(dirname "$SCURRY"):$PWD:$PATH
ln -s "$(dirname "$SCURRY")" build
ln -s "$ROOT/maps" maps

# From inside the folder, mandoc finds the pages that refer to each other.
lint() { cd "$ROOT/man" && mandoc -T lint ./*.[1-9]; }
check 'the pages pass mandoc' lint

commands() { scurry --help | sed -n 's/^  scurry \([a-z][a-z]*\) .*/\1/p'; }
options_of() {
    for command; do scurry help "$command"; done | sed -n 's/^  \(-., \)\{0,1\}--\([a-z-]*\).*/\2/p' | sort -u
}
options_in() { sed -n 's/^\.It .*Fl -\([a-z-]*\).*/\1/p' "$@" | sort; }

# Each command in scurry.1's list, and the page that it is sent to, if any.
listed_commands() {
    awk '/^\.Sh/ { inside = $2 == "COMMANDS" }
        inside && /^\.It Cm/ { names[++n] = $3 }
        inside && /^\.Xr/ { pages[n] = $2 }
        END { for (i = 1; i <= n; i++) print names[i], pages[i] }' "$ROOT/man/scurry.1"
}

options() {
    # shellcheck disable=SC2046
    same "$(options_in "$ROOT"/man/*.1)" "$(options_of live $(commands))"
    same "$(listed_commands | cut -d' ' -f1 | sort)" "$(commands | sort)"
    same "$(scurry --help | awk 'length > 79 || NR > 23')" ''
}
check 'the pages list each option and command once, and no others' options

own_pages() {
    for page in "$ROOT"/man/scurry-*.1; do
        stem=$(basename "$page" .1)
        own=$(listed_commands | sed -n "s/ $stem\$//p" | sort)
        same "$(sed -n 's/^\.Nm scurry Cm //p' "$page" | sort -u)" "$own"
        for command in $own; do grep -qix "\.Sh $command" "$page"; done
        options_in "$page" >own-options
        # shellcheck disable=SC2046
        same "$(options_of $(commands | grep -vxF "$own") | comm -12 - own-options)" ''
    done
}
check "a command's page has its form and section, and no option of another page's command" own_pages

parameters() {
    same "$(grep '^\.It Cm [a-z]*\.' "$ROOT/man/scurry-behaviours.7" | sort)" \
        "$(scurry params | awk '/^[a-z]+\./ { print ".It Cm " $1 " No = " $4 " Pq " $2 ", " $3 }' | sort)"
    scurry params | awk '/^  [a-z]/ { print $1 }' | while read -r preset; do
        grep -q "^\.It Sy $preset\$" "$ROOT/man/scurry-behaviours.7"
    done
}
check 'scurry-behaviours.7 has each parameter with its default, unit and range' parameters

rules() {
    same "$(sed -n '/^\.Sh BUNDLED/,/^\.Sh/s/^\.It Cm //p' "$ROOT/man/scurry-rule.5" | tr -s ' ,' '\n' | sort)" \
        "$(scurry rules | sed '/^$/,$d; s/ .*//' | sort)"
}
check 'scurry-rule.5 lists the bundled rules, and no others' rules

layers() {
    allowed=
    sed -n 's/^| .\([a-z]*\)\/. |.*/\1/p' "$ROOT/src/README.md" >folders
    while read -r folder; do
        allowed="$allowed|$folder"
        same "$(grep '^#include "' "$ROOT/src/$folder"/*.[ch] | grep -vE "\"(${allowed#|})/")" ''
    done <folders
    same "$(sort folders)" "$(cd "$ROOT/src" && printf '%s\n' */ | tr -d /)"
}
check 'each folder of src uses only those above it in the README there' layers

tags() { same "$(sed -nE 's/.*(struct|enum) ([a-z_]+) \{.*/\2/p' "$ROOT"/src/*/*.[ch] | sort | uniq -d)" ''; }
check 'a search for a struct or an enum finds one definition' tags

# Stands in for Slurm: runs the array's tasks one after another.
cat >sbatch <<'END'
#!/bin/sh
for task in $(seq "${2#--array=1-}"); do SLURM_ARRAY_TASK_ID=$task sh -c "$4" || exit; done
END
chmod +x sbatch

# A line that begins with "$ " is run. What follows it, up to the end of the block, must come out.
# A here-document ends at END. A block that begins with "-- NAME.lua" is saved under that name.
examples() {
    rm -f example-*
    sed 's/\\e/\\/g; s/^\\&//; s/\\(aq/'"'"'/g' "$1" | awk '
        /^(\.Ed|```)/ { n += open; open = 0; rule = ""; next }
        /^-- [a-z]*\.lua$/ { rule = $2 }
        rule { print >rule; next }
        /^\$ / { open = 1; sub(/^\$ /, ""); continued = 1 }
        open && continued && /<<.END.$/ { quoting = 1 }
        /^END$/ { quoting = 0 }
        open && continued { print >sprintf("example-%02d.sh", n); continued = quoting || /[\\|]$/; printf "" >>sprintf("example-%02d.out", n); next }
        open { print >>sprintf("example-%02d.out", n) }'
    for script in example-*.sh; do
        cat "$script"
        status=0
        sh -e "$script" >got 2>notes || status=$?
        if grep -qE 'liblua5.4-dev|\.lua' notes "$script" && lacks_lua_for chase-lua; then continue; fi
        if grep -qE 'libexpat1-dev|\.tmx' notes "$script" && lacks_expat; then continue; fi
        { grep '^scurry:' notes || true; cat got; } | diff "${script%.sh}.out" -
        same $status 0
    done
}
for page in "$ROOT"/man/*.[1-9] "$ROOT/README.md"; do
    check "the examples in $(basename "$page") run as shown" examples "$page"
done

live_examples() {
    sed -n 's/^\.Dl scurry //p' "$ROOT"/man/*.[1-9] >live.txt
    sed -n 's/^    build\/scurry \([^#]*\).*/\1/p' "$ROOT/README.md" >>live.txt
    launch --version
    while read -r arguments; do
        if lacks_lua_for "${arguments%% *}"; then continue; fi
        case $arguments in *.tmx*) if lacks_expat; then continue; fi ;; esac
        keys "clear; scurry $arguments" Enter
        await '? help'
        keys q
        await '0 ready'
    done <live.txt
}
check 'the live examples start' live_examples

completes() {
    launch --version
    keys "$1" Enter
    await 'loaded'
    keys 'scurry swe' Tab 'eco' Tab '--pres' Tab 'bal' Tab '--set darter.feed-r' Tab
    await 'darter.feed-range='
    has "$(screen | tr '=' ' ')" 'scurry sweep ecosystem --preset balanced --set darter.feed-range'
    keys C-u 'scurry outb' Tab '--rule zom' Tab '--rule own-en' Tab
    await 'own-enemy.lua'
    has "$(screen | tr '=' ' ')" 'scurry outbreak --rule zombie --rule own-enemy.lua'
    keys C-u 'scurry sweep --vary pre' Tab 'x --vary ma' Tab 'y --vary glow.ch' Tab
    await 'glow.chain='
    has "$(screen | tr '=' ' ')" 'scurry sweep --vary preset x --vary map y --vary glow.chain'
}
touch own-enemy.lua
scurry --completion bash >scurry.bash
scurry --completion zsh >_scurry
echo 'PS1="loaded "; . ./scurry.bash' >bashrc
# shellcheck disable=SC2016
echo 'fpath=($HOME $fpath); autoload compinit; compinit -u; PS1="loaded "' >.zshrc
check 'bash completes' completes 'bash --rcfile bashrc'
check 'zsh completes' completes 'zsh -d'

completes_after_equals() {
    touch kept-for-later.scene
    launch --version
    keys "$1" Enter
    await 'loaded'
    keys 'scurry --format=c' Tab '--preset=bal' Tab '--save=kept-f' Tab
    await 'scurry --format=csv --preset=balanced --save=kept-for-later.scene'
    keys C-u 'scurry --set=glow.ch' Tab
    await 'scurry --set=glow.chain='
    keys C-u 'scurry --completion=' Tab Tab
    eventually offers_shells
    # A parameter's value is no file.
    keys C-u 'scurry --set glow.chain=kept-f' Tab ' --thr' Tab
    await 'glow.chain=kept-f --threads'
}
offers_shells() { screen | grep -q '^bash  *zsh'; }
check 'bash completes after =' completes_after_equals 'bash --rcfile bashrc'
