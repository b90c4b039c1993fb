#!/bin/sh
# Prints a C table of files to build in. usage: bundle.sh TABLE FILE...
set -eu
table=$1
shift

echo '#include "level/bundled.h"'
count=0
for file; do
    count=$((count + 1))
    echo "static const unsigned char file_${count}[] = {"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done
echo "const struct bundled_file ${table}[] = {"
count=0
for file; do
    count=$((count + 1))
    echo "{\"$(basename "${file%.*}")\", file_$count, sizeof file_$count},"
done
echo '{0}};'
