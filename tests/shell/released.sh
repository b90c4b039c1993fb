#!/bin/sh
# What each release printed for a table of commands, and how it exited. No table is ever regenerated.
. tests/support/lib.sh
PATH=$(dirname "$SCURRY"):$PATH
cp -R "$ROOT/tests/released" files

sed -f files/corrections.sed files/commands*.txt | awk '/^\$ / { close(name ".sh"); close(name ".out"); name = sprintf("case-%03d", ++n); print substr($0, 3) >(name ".sh"); next }
    { print >(name ".out") }'

as_released() {
    status=0
    (cd files && sh "../$1") >got || status=$?
    echo "[exit $status]" | cat got - | diff "${1%.sh}.out" -
}
for script in case-*.sh; do
    if grep -q '\.tmx' "$script" && lacks_expat; then
        echo "# skipped without expat: $(cat "$script")"
        continue
    fi
    if grep -qE 'guard|ghosts|monster|-lua' "$script" && lacks_lua_for chase-lua; then continue; fi
    check "$(cat "$script")" as_released "$script"
done

shortened() {
    same "$(scurry run chase --ti 5 --cou=3 --pr perfect --ha --st 2,2 --e 5)" \
        "$(scurry run chase --ticks 5 --count=3 --preset perfect --hash --start 2,2 --every 5)"
    same "$(scurry traps dead-end --fa 100 --l 1 --a)" "$(scurry traps dead-end --all-starts)"
}
check 'newer options take no shortening away' shortened
