#!/bin/sh
# Installs from the tarball and from a clone, deletes the source, and uses what is left.
. tests/support/lib.sh
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD CC CFLAGS

install_from() {
    make -s -j2 -C "$1" CFLAGS=-O0 DESTDIR="$HOME/staged $1" PREFIX=/usr install
    cp -R "$1" spare
    rm -r "$1"
    prefix="$HOME/staged $1/usr"
    for demo in chase wander ecosystem glow all; do
        same "$("$prefix/bin/scurry" run $demo --hash)" "$(scurry run $demo --hash)"
    done
    "$prefix/bin/scurry" rules guard >mine.lua
    same "$("$prefix/bin/scurry" run mine.lua --hash)" "$(scurry run mine.lua --hash)"
    has "$("$prefix/bin/scurry" run ghosts)" 600,4,1,1,1,1
    cp "$prefix/share/scurry/maps/crypt.tmx" level.tmx
    same "$("$prefix/bin/scurry" run mine.lua level.tmx --hash)" "$(scurry run mine.lua level.tmx --hash)"
    has "$("$prefix/bin/scurry" outwit chase-lua level.tmx)" 'At 23,1 by tick'
    ls "$prefix/share/man/man5/scurry-rule.5"
    ls "$prefix/share/man/man1/scurry.1" "$prefix/share/man/man5/scurry-map.5" "$prefix/share/man/man5/scurry-scene.5" \
        "$prefix/share/man/man7/scurry-behaviours.7" "$prefix/share/scurry/maps/classic.map" \
        "$prefix/share/bash-completion/completions/scurry" "$prefix/share/zsh/site-functions/_scurry"
    SCURRY=$prefix/bin/scurry
    launch --paused
    for demo in '1 chase' '2 wander' '3 ecosystem' '4 glow' '5 all'; do
        keys "${demo% *}" '>'
        await "[$demo]"
        await 'tick 60 '
    done
    make -s -C spare DESTDIR="$HOME/staged $1" PREFIX=/usr uninstall
    rm -r spare
    same "$(find "$prefix" -type f)" ''
}

tarball() {
    make -s -C "$ROOT" BUILD="$HOME/dist" dist
    tar -xzf dist/scurry-*.tar.gz
    install_from scurry-*
}
check 'from the tarball' tarball

clone() {
    git -c safe.directory='*' clone -q "file://$ROOT" cloned
    install_from cloned
}
check 'from a clone' clone
