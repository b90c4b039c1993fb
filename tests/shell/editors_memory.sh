#!/bin/sh
# Editors' files that are damaged or hostile are refused, in little memory.
. tests/support/lib.sh
. "$ROOT/tests/support/editors.sh"

fails() {
    echo "$2" >level
    # shellcheck disable=SC3045
    ulimit -v 100000
    refuses "$1" map level
}
repeat() { yes "$2" | head -n "$1" | tr -d '\n'; }
whole=$(tmx "$(layer a 1,0,0,0,0,2)")

check 'XML cut short' fails 'cut short' "${whole%</map>}"
check 'JSON cut short' fails 'cut short' '{"tilewidth":8,"layers":[{"data":[1,'
check 'too few tiles' fails 'less than' "$(tmx "$(layer a 1,0,0)")"
check 'too many tiles' fails 'more than' "$(tmx "$(layer a 1,0,0,0,0,0,0)")"
check 'gzip cut short' fails damaged "$(tmx "$(tiles | gzip | head -c 16 | packed gzip)")"
check 'gzip that unpacks to more' fails 'more than' "$(tmx "$(head -c 4000000 /dev/zero | gzip | packed gzip)")"
check 'zstd that unpacks to more' fails 'more than' "$(tmx "$({ zstd_tiles && zstd_tiles; } | packed zstd)")"
check 'a vast layer' fails 'the limit' "$(tmx '<layer width="2000000000" height="9"><data encoding="csv">1</data></layer>')"
check 'deep XML' fails nested "$(tmx "$(repeat 9000 '<group>')")"
check 'deep JSON' fails nested "{\"tilewidth\":$(repeat 9000 '[')"
check 'entities' fails entities '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><map>&b;</map>'

echo '<tileset source="loop.tsx"/>' >loop.tsx
echo '<template><object template="loop.tx"/></template>' >loop.tx
mkfifo pipe.tsx
check 'a tileset that loops' fails 'may loop' "$(tmx '<tileset source="loop.tsx"/>')"
check 'a template that loops' fails 'may loop' "$(tmx "$(objects o '<object template="loop.tx"/>')")"
check 'a level that loops' fails 'may loop' '{"jsonVersion":"1","levels":[{"externalRelPath":"level"}]}'
check 'a pipe for a tileset' fails 'no regular file' "$(tmx '<tileset source="pipe.tsx"/>')"
