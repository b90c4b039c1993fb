#!/bin/sh
# What a user of a build without expat and Jansson is told. $SCURRY must be such a build.
. tests/support/lib.sh

echo '{"jsonVersion":"1"}' >mine.ldtk
check 'XML names its package' refuses libexpat1-dev map "$ROOT/tests/released/tiled.tmx"
check 'so does JSON' refuses libjansson-dev map mine.ldtk
