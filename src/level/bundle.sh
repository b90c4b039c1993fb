#!/bin/sh
# Prints the C table of bundled maps, from the files named.
set -eu

echo '#include "level/bundled.h"'
count=0
for file; do
    count=$((count + 1))
    echo "static const unsigned char map_${count}[] = {"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done
echo 'const struct bundled_map bundled_maps[] = {'
count=0
for file; do
    count=$((count + 1))
    echo "{\"$(basename "$file" .map)\", map_$count, sizeof map_$count},"
done
echo '{0}};'
