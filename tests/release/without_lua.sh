#!/bin/sh
# What a user of a build without Lua is told. $SCURRY must be such a build.
. tests/support/lib.sh

echo 'function choose(me) return 1, 0 end' >mine.lua
printf 'scurry scene 2\nrule mine\n| %s\nmap 2x1\n..\nend\n' "$(cat mine.lua)" >mine.scene
check 'a rule names the package' refuses liblua5.4-dev run mine.lua
check 'so does a bundled one' refuses liblua5.4-dev run wander-lua
check 'and a scene that holds one' refuses liblua5.4-dev run mine.scene

# In a copy, as other tests are running the program.
links_again() {
    cp -Rp "$(dirname "$SCURRY")" copy
    rm copy/scurry
    said=$(make -s -C "$ROOT" BUILD="$PWD/copy" WITHOUT='lua expat jansson zlib zstd' 2>&1)
    has "$said" 'rules are left out: install liblua5.4-dev'
    for package in libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev; do
        has "$said" "left out: install $package"
    done
}
check 'make says what is left out' links_again
