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

# Two corridors meet at 3,1. Each agent waits while another is as near to the player.
printf '&...##\n###..@\n&...##\n' >fork.map
cat >shy.lua <<'END'
function choose(me)
  local steps, dx, dy = route(me.x, me.y, target.x, target.y)
  for _, other in ipairs(near(3)) do
    if steps == 3 and route(other.x, other.y, target.x, target.y) == 3 then return end
  end
  return dx, dy
end
END

together() {
    alone=$(scurry traps fork.map --rule shy.lua --fail-over 0)
    has "$alone" 'Each was alone, but shy heeds others'
    lacks "$alone" Exact
    exits 1 '2 of 2 connected pairs' traps fork.map --rule shy.lua --together --fail-over 0
    has "$(cat out)" 'A 3,0: 1  B 3,2: 1'
    # Solid agents take turns, and the first to arrive does not bar the second.
    sed 's/steps == 3/false/; 1i about { solid = true }' shy.lua >burly.lua
    has "$(scurry traps fork.map --rule burly.lua --together)" '2 arrive'
    same "$(scurry traps dungeon --start 2,2 --start 30,5 --together --ticks 9000 --format csv 2>err)" \
        "$(scurry traps dungeon --start 2,2 --start 30,5 --format csv)"
    refuses 'mark some with & or --start' traps yard.map --together
}
check 'a rule that heeds others is not exact, and --together shows its jam' together

resting() {
    cat >dozer.lua <<'END'
state("dozing", { resting = true }) state("up")
function choose(me)
  if math.abs(target.x - me.x) + math.abs(target.y - me.y) <= 2 then me.state = "up" end
  if me.state == "up" then return 0, -1 end
end
END
    { echo 'field("n", 0)'; sed 's/^end/me.n = tick end/' dozer.lua; } >timed.lua
    for rule in dozer.lua timed.lua; do
        same "$(row $rule)" 0,0,rests,0,0,0,8
        has "$(scurry traps yard.map --rule $rule | tr '\n' ' ')" '3 arrive, 1 gets stuck in 1 trap, 9 rest,'
        exits 1 '1 of 13 connected' traps yard.map --rule $rule --fail-over 0
    done
    echo 'state("asleep", { resting = true }) function choose(me) end' >log.lua
    scurry hideouts yard.map --rule log.lua --fail-over 0
}
check 'an agent that stays in a resting state is no failure' resting

caught_cells() { scurry hideouts lane.map --rule "$@" --format csv 2>err | grep -c ',1,1$'; }

reach() {
    echo '&.......' >lane.map
    echo 'function choose(me) if spots(3, 90) then catch("shot") end end' >turret.lua
    same "$(caught_cells turret.lua)" 4
    same "$(scurry traps lane.map --rule turret.lua --target 3,0 --format csv 2>err | tail -n 1)" 0,0,arrives,0,0,0,3
    echo 'param("radius", 2, { max = 3 }) about { flies = true } function step(me) end' >blob.lua
    same "$(caught_cells blob.lua) $(caught_cells blob.lua --set radius=0.4)" '3 1'
    picture=$(scurry hideouts lane.map --rule turret.lua --screen 80x3)
    has "$picture" '&&'
    has "$picture" '++'
}
check 'a catch from afar, or by a wide body, leaves no hideout' reach

defaults() {
    echo 'function step(me) move(dt * 0.6, 0) end' >snail.lua
    echo '&.........@' >long.map
    exits 1 '1 is only late after 600 ticks' traps long.map --rule snail.lua --fail-over 0
    has "$(cat out)" 'when those default ticks ran out'
    has "$(scurry hideouts long.map --rule snail.lua)" '4 were still moving'
    echo 'function choose(me) return target.dx, 0 end' >mimic.lua
    has "$(scurry traps long.map --rule mimic.lua)" "the player's facing, which was 0,0"
    lacks "$(scurry traps long.map --rule mimic.lua --facing 1,0)" 'which was'
    echo '&..#....' >nobody.map
    has "$(scurry traps nobody.map)" 'that target is a guess'
}
check 'a default that decides the result is named in it' defaults

kinds() {
    cat >zoo.lua <<'END'
level { walls = "#", player = "@" }
thing("gate", { from = "+", blocks = true })
thing("spike", { from = "^", touch = function() catch("impaled") end })
enemy("hound", { from = "H", like = "chase" })
enemy("dart", { from = "none", choose = function() return 1, 0 end })
enemy("archer", { from = "A", watch = function() if tick == 1 then create("dart") end end })
END
    printf '%s\n' '########' '#H.+.^.#' '######.#' '#A..H^@#' '########' >zoo.txt
    same "$(scurry traps zoo.lua zoo.txt --kind hound --format csv 2>err | cut -d, -f1-5 | xargs)" \
        'x,y,outcome,end_x,end_y 1,1,stuck,2,1 4,3,arrives,6,3'
    has "$(cat err)" 'with only hound and the things'
    # Its dart catches for it along the row, and the spike catches for nobody.
    same "$(scurry hideouts zoo.lua zoo.txt --kind archer --format csv 2>err | grep ',1,1$' | cut -d, -f2 | xargs)" \
        '3 3 3 3 3 3'
    refuses 'hound, dart, archer' traps zoo.lua zoo.txt
    refuses 'hound, dart, archer' traps zoo.lua zoo.txt --kind gate
    cat zoo.lua - >turret.lua <<'END'
enemy("statue", { from = "S" })
thing("turret", { from = "T", watch = function() if tick == 2 then create("dart", { x = target.x, y = target.y }) end end })
END
    printf '%s\n' '######' '#ST.@#' '######' >turret.txt
    has "$(scurry traps turret.lua turret.txt --kind statue --format csv 2>err)" '1,1,stuck'
}
check 'in a game one kind is judged, among the things' kinds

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
