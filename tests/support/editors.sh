# Small files in Tiled's formats, for the shell tests.
# shellcheck shell=sh

# tmx CONTENT [ATTRIBUTES]: a map of 3 by 2 cells, each 10 pixels wide, all on one line.
tmx() { echo "<?xml version=\"1.0\"?><map width=\"3\" height=\"2\" tilewidth=\"10\" tileheight=\"10\" ${2:-}>$1</map>"; }
layer() { echo "<layer name=\"$1\"><data encoding=\"csv\">$2</data></layer>"; }
objects() { echo "<objectgroup name=\"$1\">$2</objectgroup>"; }

# packed COMPRESSION: a layer of the bytes on standard input.
packed() { echo "<layer name=\"a\"><data encoding=\"base64\" compression=\"$1\">$(base64)</data></layer>"; }

# Six tiles, of which the first and the last, which is flipped, are not empty.
tiles() { printf '\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\200'; }

# A Zstandard frame that holds those as they are.
zstd_tiles() { printf '\50\265\57\375\40\30\301\0\0' && tiles; }
