#!/bin/sh
# A rule in the real live view: saved from elsewhere, and edited with E.
# shellcheck disable=SC2016
. tests/support/lib.sh

printf '..........&..........\n@....................\n' >corridor.map
walker() { echo "function choose(me) return $1, 0 end"; }

saved() {
    walker 1 >'my $rule.lua'
    launch "'my \$rule.lua' corridor.map --paused"
    await '[my-rule]'
    keys '>' '>'
    await 'at 20.500,0.500'
    walker -1 >'my $rule.lua'
    await 'Reloaded'
    keys c
    await 'at 0.500,0.500'
    await 'tick 120 '
}
check 'saving the file shows the same moment under the new rule' saved

edited() {
    cat >editor <<'END'
#!/bin/sh
echo "editing $2 with $1"
read -r line
echo "$line" >"$2"
END
    chmod +x editor
    launch --version
    keys "VISUAL='./editor -w' scurry 'my \$rule.lua' corridor.map --paused" Enter
    await PAUSED
    keys '>' E
    await 'editing my $rule.lua with -w'
    keys "$(walker 0)" Enter
    await 'Reloaded my $rule.lua at tick 60'
    keys q
    await '0 ready'
}
check 'E opens the editor, and comes back' edited

copied() {
    launch --version
    keys "VISUAL= EDITOR=false scurry chase-lua --paused" Enter
    await PAUSED
    keys E
    await 'The editor failed'
    scurry rules chase-lua | cmp - chase-lua.lua
}
check 'a bundled rule is copied out to be edited' copied
