#!/bin/sh
# traps and hideouts of a user's rule.
. tests/support/lib.sh

printf '...#@\n...#.\n.....\n' >yard.map
echo 'function choose(me) return me.x < 2 and 1 or -1, 0 end' >pacer.lua
echo 'function choose(me) return math.random(-1, 1), math.random(-1, 1) end' >drunk.lua

# row RULE OPTION...: for the start 0,0.
row() { scurry traps yard.map --format csv --start 0,0 --rule "$@" 2>err | tail -n 1; }

loops() {
    # It first comes to 1,0 heading east, which is not yet a part of the loop.
    same "$(row pacer.lua)" 0,0,loops,1,0,3,8
    has "$(cat err)" 'Exact, as pacer'
    has "$(scurry traps yard.map --rule pacer.lua --screen 80x4)" '<<'
    has "$(scurry traps yard.map --rule pacer.lua)" '11 go round 3 loops'
    exits 1 '12 of 13 connected pairs' traps yard.map --rule pacer.lua --fail-over 50
}
check 'a loop is listed, drawn and counted' loops

methods() {
    has "$(scurry traps yard.map --rule drunk.lua --ticks 90 --seed 4 --seeds 2)" \
        'Run for 90 ticks with seeds 4 to 5, as drunk uses math.random.'
    echo 'field("n", 0) function choose(me) me.n = me.n + 1 end' >counter.lua
    same "$(row counter.lua)" 0,0,stuck,0,0,0,8
    has "$(cat err)" 'has fields that do not repeat'
    echo 'function step(me) move(dt, 0) end' >slider.lua
    same "$(row slider.lua --ticks 60)" 0,0,late,1,0,1,8
    has "$(cat err)" 'moves freely'
    has "$(scurry hideouts yard.map --rule wander --ticks 10)" 'as wander moves freely'
    refuses 'several kinds' traps yard.map --rule ecosystem
    refuses 'several kinds' hideouts yard.map --rule all
}
check 'what cannot be followed is run, and the summary says why' methods

diagonals() {
    printf 'about{ways = 8}\nfunction choose(me) local _ = tick return 1, -1 end\n' >bishop.lua
    printf '..@\n...\n&..\n' >square.map
    same "$(scurry traps square.map --rule bishop.lua --format csv 2>err | tail -n 1)" 0,2,arrives,2,0,2,2
}
check 'a diagonal is one step, in a run too' diagonals

clones() {
    cat >seeder.lua <<'END'
field("young", false)
function choose(me)
  if me.young then return select(2, route(me.x, me.y, target.x, target.y)) end
  if tick == 5 then clone { young = true } end
end
END
    has "$(row seeder.lua)" 0,0,arrives,4,0,
    echo 'function choose(me) die() end' >mayfly.lua
    same "$(row mayfly.lua)" 0,0,stuck,0,0,0,8
    echo 'function choose(me) clone() end' >swarm.lua
    same "$(row swarm.lua)" 0,0,late,0,0,0,8
}
check 'a clone may arrive, death is stuck, and a swarm is cut short' clones

threads() {
    same "$(scurry traps dead-end --all-starts --rule drunk.lua --format csv --threads 1 2>&1)" \
        "$(scurry traps dead-end --all-starts --rule drunk.lua --format csv --threads 3 2>&1)"
    printf 'function choose(me)\n  if me.y > 4 then error("row " .. me.y) end\nend\n' >faulty.lua
    for command in traps hideouts; do
        refuses 'faulty.lua:2: row 4.5' $command dungeon --rule faulty.lua --threads 3
    done
}
check 'threads change neither a result nor an error' threads

live() {
    launch 'drunk.lua dungeon --set target.speed=20'
    await agents
    keys t
    await 'drunk arrives'
}
check 'live, slow traps are found while the target strolls' live
