#!/bin/sh
# A rule without end is stopped by name, under a cap of 1 GiB. Sanitizers cannot work under one.
. tests/support/lib.sh
. "$ROOT/tests/support/bad_rules.sh"

# shellcheck disable=SC3045
ulimit -v 1048576

check 'a loop at the top level' bad 1 'endless loop' 'while true do end'
check 'a chain of calls that doubles' bad 1 'budget' "$(awk 'BEGIN { printf "local function f0() end "
    for (i = 1; i < 31; i++) printf "local function f%d() f%d() f%d() end ", i, i - 1, i - 1
    print "function step(me) f30() end" }')"
check 'recursion by way of a later function' bad 1 'endless loop' 'function a() return step() end function step() return a() end'

# CAUSE|STATEMENTS|TOP_LEVEL
while IFS='|' read -r cause statements top; do
    check "$statements" in_call "$cause" "$statements" "$top"
done <<'END'
endless loop|while true do end
endless loop|local s = "\\"--" repeat until false
endless loop|::again:: goto again
endless loop|return step(me)
endless recursion|step(me) move(0, 0)
endless recursion|local t = {} setmetatable(t, { __index = function(_, k) return t[k] end }) move(t.x)
budget|local t = {} for i = 1, 99 do local m = {} m.__index, t = t, setmetatable({}, m) end while not t.x do end
endless recursion|local m = {} local t = setmetatable({}, m) m.__call = t t()
grow without end|local s = 'x' while true do s = s .. s end
budget|local s = ('x'):rep(400000) while true do local t = s .. s end
budget|local a, b = ('x'):rep(900000), ('x'):rep(900000) while a == b do end
budget|local s = ('x'):rep(1e12)
budget|table.move({}, 1, 1e12, 2)
budget|table.concat({}, '', 1, 1e12)
budget|local t = {} while true do table.insert(t, 1, 0) end
budget|local t = {} for i = 1, 1e9 do t[i] = i end
grow without end|local t while true do t = { t, {}, {}, {}, {}, {}, {}, {}, {} } end
routes|while true do route(1, 1, 2, 2) end
budget|while true do clone() end
END

breeding() { printf 'function step(me)\nfor i = 1, 2000 do clone() end end' >breed.lua; exits 2 'breed.lua:2: clone() would pass' run breed.lua; }
check 'breeding without end' breeding
