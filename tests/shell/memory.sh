#!/bin/sh
# Every limit is refused by name under a cap of 256 MiB. Sanitizers cannot work under one.
. tests/support/lib.sh

# shellcheck disable=SC3045
capped() { ulimit -v 262144; refuses "$@"; }

repeat() { awk -v text="$1" -v times="$2" 'BEGIN { while (times-- > 0) printf "%s", text }'; }
repeat . 4097 >wide.map
repeat '#.\n' 4097 >tall.map
{ repeat 0, 4097; echo; } >row.csv
cat row.csv row.csv row.csv >wide.csv
printf 'type octile\nheight 2000000000\nwidth 2000000000\nmap\n' >claimed.map
printf 'scurry scene 1\nmap 99999x99999\nend\n' >claimed.scene
dd if=/dev/null of=huge.map bs=1 seek=134217729 2>/dev/null

check 'a map too wide' capped '4096 by 4096' map wide.map
check 'a map too tall' capped '4096 by 4096' traps tall.map
check 'a grid of numbers too wide' capped '4096 by 4096' hideouts wide.csv
check 'a header that claims too much' capped '4096 by 4096' run chase claimed.map
check 'a scene that claims too much' capped 4096x4096 run claimed.scene
check 'a file too large' capped '128 MiB' map huge.map
check 'a stream without end' capped '128 MiB' map /dev/zero
check 'too many agents' capped 2,000,000 run wander -n 2000001
check 'too many with their spores' capped 2,000,000 run ecosystem -n 400000
check 'too many in all' capped 2,000,000 run all -n 300000
check 'too many runs' capped 1,000,000 sweep chase --vary chase.insight=0:1000:1 --seeds 1000
check 'too many values' capped 1,000,000 sweep wander --vary wander.ray=0:1:1e-300

# shellcheck disable=SC3045
exhausted() { ulimit -v 49152; refuses 'out of memory' run chase -n 2000000; }
check 'running out of memory is one line' exhausted
