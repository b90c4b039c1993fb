#!/bin/sh
# Runs test programs and scripts side by side, each with a scratch home, and totals their TAP lines.
# usage: SCURRY=/path/to/scurry run.sh TEST...
set -u

if [ "$1" = --one ]; then
    home=$2/$(echo "$3" | tr / _)
    mkdir "$home"
    case $3 in *.sh) runner='sh' ;; *) runner='env' ;; esac
    HOME=$home XDG_STATE_HOME=$home/state CMOCKA_MESSAGE_OUTPUT=TAP LC_ALL=C.UTF-8 \
        "$runner" "$3" >"$home.log" 2>&1 </dev/null
    status=$?
    if ! grep -q '^not ok [0-9]' "$home.log" && { [ $status != 0 ] || ! grep -q '^ok [0-9]' "$home.log"; }; then
        echo "not ok 0 - it ended with status $status" >>"$home.log"
    fi
    if grep -q '^not ok [0-9]' "$home.log"; then
        printf 'FAIL %s\n%s\n' "$3" "$(tr -c '[:print:]\n' '?' <"$home.log" | grep -v '^ok ')"
    else
        echo "ok   $3"
    fi
    exit 0
fi

scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
printf '%s\n' "$@" | xargs -n 1 -P "${JOBS:-3}" sh "$0" --one "$scratch"
passed=$(cat "$scratch"/*.log | grep -ac '^ok [0-9]')
failed=$(cat "$scratch"/*.log | grep -ac '^not ok [0-9]')
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
