#!/bin/sh
# The command `rules`, which needs no Lua.
. tests/support/lib.sh

listed() {
    scurry rules >list
    for file in "$ROOT"/src/rule/bundled/*.lua; do
        rule=$(basename "$file" .lua)
        same "$(sed -n "s/^$rule  *//p" list)" "$(sed -n 's/^about { "\([^"]*\)".*/\1/p' "$file")"
        scurry rules "$rule" | cmp - "$file"
    done
    same "$(awk 'length > 80' list)" ''
}
check 'each is listed with its motto in 80 columns, and printed as it is' listed
check 'an unknown one is refused with the names' refuses 'flock, ghosts' rules ghost
