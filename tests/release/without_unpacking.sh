#!/bin/sh
# What a user of a build with expat, but without zlib and zstd, is told. $SCURRY must be such a build.
. tests/support/lib.sh
. "$ROOT/tests/support/editors.sh"

tmx "$(tiles | gzip | packed gzip)" >gzip.tmx
tmx "$(zstd_tiles | packed zstd)" >zstd.tmx
check 'gzip names its package' refuses zlib1g-dev map gzip.tmx
check 'so does Zstandard' refuses libzstd-dev map zstd.tmx
