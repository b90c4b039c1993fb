#!/bin/sh
# What each declaration and call of a game does.
. tests/support/lib.sh

# given ROWS: the game is standard input. The rows have / between them, and a wall round them.
given() {
    cat >g.lua
    echo "$1" | tr / '\n' | awk 'NR == 1 { edge = $0; gsub(/./, "#", edge); print "#" edge "#" }
        { print "#" $0 "#" } END { print "#" edge "#" }' >level
}

# play TICKS MOVES [OPTION...]: a move on each beat of $beat ticks, from tick 0.
play() {
    ticks=$1 moves=$2
    shift 2
    echo "$moves" | awk -v beat="${beat:-8}" 'BEGIN { print "tick,x,y,move" }
        { for (i = 1; i <= NF; i++) print (i - 1) * beat ",0,0," $i }' >path.csv
    scurry run g.lua level --path path.csv --catches --ticks "$ticks" "$@" >run.csv 2>err ||
        { cat err; return 1; }
}

# ends COLUMN=VALUE...
ends() {
    for pair; do
        same "${pair%=*}=$(awk -F , -v name="${pair%=*}" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) c = i }
            END { print c ? $c : "missing" }' run.csv)" "$pair"
    done
}

where='var("x", 0) var("y", 0) each_tick(function() game.x, game.y = target.x // 1, target.y // 1 end)'
keys='var("keys", 0) var("tries", 0) level { goal = ">" }
thing("key", { from = "k", touch = function() game.keys = game.keys + 1; die() end })
thing("door", { from = "+", blocks = true, touch = function()
  game.tries = game.tries + 1
  if game.keys > 0 then game.keys = game.keys - 1; die() end
end })'

doors() {
    echo "$where $keys" | given 'k@+>'
    play 30 'east east east'
    ends game.x=2 game.tries=3 door=1 won=
    play 40 'west east east east'
    ends game.x=4 game.tries=1 door=0 key=0 game.keys=0 won=24
}
check 'a door is touched at each try, and is opened and entered in one step' doors

winning() {
    given '@>$' <<'END'
level { goal = ">" } thing("gem", { from = "$", touch = function() die() end })
wins(function() return count("gem") == 0 end)
END
    play 30 'east east west'
    ends won=16
    sed 's/level { goal = ">" }//' g.lua >no-goal.lua && mv no-goal.lua g.lua
    tr '>' . <level >no-goal && mv no-goal level
    play 30 'east east west'
    ends won=8
}
check 'wins is a further condition, or the only one' winning

touches() {
    given '@E>' <<'END'
level { goal = ">" } enemy("eel", { from = "E", blocks = false, choose = function() return -1, 0 end })
END
    play 20 'east east'
    ends first_catch=0 won=
    given '@.E' <<'END'
var("pats", 0)
enemy("eel", { from = "E", choose = function() return -1, 0 end, touch = function() game.pats = game.pats + 1 end })
END
    play 100 ''
    ends game.pats=1 catches=0
    given '@..E/....' <<'END'
enemy("ogre", { from = "E", radius = 1 })
END
    play 20 'east east'
    ends first_catch=8
}
check 'an enemy catches by touch or by its body, unless it has a touch, which comes once' touches

blocking() {
    # shellcheck disable=SC2089
    for row in 'true 2 0 4.5' '"walkers" 2 1 4.5' '"player" 2 1 1.5' 'false 3 1 1.5'; do
        # shellcheck disable=SC2086,SC2090
        set -- $row
        given '.@=W' <<END
$where var("seen", false) var("at", 0) thing("bars", { from = "=", blocks = $1 })
enemy("walker", { from = "W", touch = function() end, choose = function(me)
  game.seen = game.seen or me.x > 4 and sees(me.x, me.y, 1.5, 1.5)
  game.at = me.x
  return -1, 0
end })
END
        play 60 east
        ends "game.x=$2" "game.seen=$3" "game.at=$4"
    done
}
check 'each sort of blocker stops the player, walkers and sight as it should' blocking

leaving() {
    given '@.=W.' <<'END'
var("steps", 0) var("shut", false)
thing("gate", { from = "=", blocks = false, watch = function(me) me.blocks = game.shut end })
enemy("walker", { from = "W", touch = function() end, choose = function(me)
  if me.x == 3.5 and not game.shut then game.shut = true; return end
  game.steps = route(me.x, me.y, 1.5, 1.5)
  return select(2, route(me.x, me.y, 1.5, 1.5))
end })
END
    play 60 ''
    ends game.shut=1 game.steps=0
}
check 'one that is inside a blocker finds a route out' leaving

player_inside() {
    given '@=.' <<'END'
var("steps", 0)
thing("gate", { from = "=", blocks = false, watch = function(me) me.blocks = me.touching end })
each_tick(function() game.steps = route(target.x, target.y, 3.5, 1.5) or -1 end)
END
    play 5 east
    ends game.steps=1
}
check 'so does the player' player_inside

own_kind() {
    given '@....G.G' <<'END'
var("gap", 0)
enemy("golem", { from = "G", like = "chase", blocks = true, touch = function() end,
  watch = function() game.gap = near(9)[1].distance end })
END
    play 200 ''
    ends game.gap=1
    given '@#G..G' <<'END'
var("x", 0) thing("gate", { blocks = true })
enemy("golem", { from = "G", like = "chase", spawn = function(me) if me.id == 0 then create("gate") end end,
  watch = function(me) game.x = me.x end })
END
    play 60 ''
    ends game.x=4.5
}
check 'a blocker is open only to the one that is in it, not to all that are like it' own_kind

fast_blocker() {
    given '@#.B.' <<'END'
var("bumps", 0)
enemy("block", { from = "B", blocks = true, speed = 60, choose = function(me)
  if me.blocked then game.bumps = game.bumps + 1 end
  return me.x < 5 and 1 or -1, 0
end })
END
    play 9 ''
    ends game.bumps=0
}
check 'a fast blocker is not stopped by the place that it has just left' fast_blocker

strolling() {
    given '@^' <<'END'
thing("spikes", { from = "^", blocks = true, touch = function() catch() end })
END
    scurry run g.lua level --set target.speed=30 --ticks 2 --catches --save a.scene >run.csv
    ends first_catch=2
    has "$(scurry run g.lua level --path a.scene 2>&1)" 'its player strolls'
}
check 'a strolling player is caught by what it bumps into, and leaves no path' strolling

false_extra() {
    given '$@+>' <<'END'
about { turns = true } level { goal = ">" } var("gold", false)
thing("chest", { from = "$", extra = true, fields = { hits = 0 },
  touch = function(me) me.hits = me.hits + 1; if me.hits == 2 then game.gold = true end end })
thing("toll", { from = "+", blocks = true, touch = function() if game.gold then die() end end })
END
    scurry outwit g.lua level
}
check 'an extra is searched after all if it could write what another reads' false_extra

clearing() {
    given '@$$' <<'END'
thing("coin", { from = "$", touch = function() for _, coin in ipairs(objects("$")) do die(coin) end end })
END
    play 1 east
    ends coin=0
}
check 'die() of an object may end the caller' clearing

inheriting() {
    given '@E' <<'END'
local Walker = { from = "E", choose = function() return -1, 0 end }
enemy("eel", setmetatable({ speed = 60 }, { __index = Walker }))
END
    play 5 ''
    ends eel=1 catches=1
}
check 'options may be inherited' inheriting

many_functions() {
    { printf 'local f = {} for i = 1, 20000 do f[i] = function(i) return i\n'
      awk 'BEGIN { for (i = 0; i < 2000; i++) print "+ i + i + i + i + i + i + i + i + i + i + i + i + i + i + i" }'
      echo 'end end enemy("e", { watch = function() return f end })'; } | given '@e'
    play 1 ''
}
check 'a game with a great many functions loads' many_functions

own_moves() {
    given '@...B/.....' <<END
$where thing("boulder", { from = "B", blocks = "player" })
player { ways = 8, move = function(dx, dy)
  local n = 0
  while open(target.x + (n + 1) * dx, target.y + (n + 1) * dy) do n = n + 1 end
  return n * dx, n * dy
end }
action("hop", function() return -2, 0 end) action("sit", function() end)
END
    play 4 east
    ends game.x=4
    play 40 'east hop sit south-west'
    ends game.x=1 game.y=2
    printf 'tick,x,y,move\n0,1,1,jump\n' >path.csv
    scurry run g.lua level --path path.csv 2>&1 | grep "path.csv:2: g has no move 'jump'"
}
check 'the player slides, goes eight ways and acts' own_moves

turns() {
    given '@>.E' <<'END'
about { turns = true } level { goal = ">" }
enemy("eel", { from = "E", choose = function() return -1, 0 end })
END
    beat=1 play 3 east
    ends won=1 catches=0
    beat=1 play 3 'wait east'
    ends won= first_catch=2
}
check 'by turns, a step is whole and a win waits for the reply' turns

births() {
    given '@....A' <<'END'
var("spawned", 0)
enemy("archer", { from = "A", watch = function(me) if tick == 2 then create("dart", { x = me.x - 1, left = 4 }) end end })
enemy("dart", { fields = { left = 0 }, spawn = function() game.spawned = 1 end, step = function(me)
  me.left = me.left - 1
  move(-1, 0)
  if me.left == 0 then die() end
end })
END
    play 2 ''
    ends dart=1 game.spawned=0
    play 9 ''
    ends dart=0 first_catch=6
}
check 'an arrow is made after the tick, and strikes in the tick that it dies' births

warps() {
    given '@O#.O.' <<END
$where about { warps = true }
thing("gate", { from = "O", touch = function(me)
  local other = near(99, 1, "gate")[1]
  warp(other.x, other.y, target)
end })
END
    play 30 east
    ends game.x=5
    play 30 'east east west'
    ends game.x=2
}
check 'a pair of gates sends the player once' warps

pushing() {
    given '@C.' <<END
$where thing("crate", { from = "C", blocks = true, touch = function(me) move(target.dx, target.dy) end })
END
    play 30 'east east east'
    ends game.x=2
}
check 'a crate is pushed until it meets a wall' pushing

order() {
    given '@bab' <<'END'
var("log", 0) var("saw", 0)
local function note(me)
  if tick > 1 then return end
  game.log = game.log * 10 + me.id + 1
  if me.id > 0 then game.saw = game.saw + agent(me.id - 1).n end
  me.n = 1
end
enemy("a", { step = note, fields = { n = 0 } }) enemy("b", { step = note, fields = { n = 0 } })
END
    play 1 ''
    ends game.log=123 game.saw=0
    play 1 '' -n 2
    ends a=1 b=1 game.log=12
}
check 'agents go in order of id, and see each other as the tick began' order

reading() {
    given '@q' <<'END'
var("ok", false) var("share", 0)
thing("q", { spawn = function(me)
  game.share = 1 / 8
  game.ok = tile(me.x, me.y) == "q" and tile(-1, 0) == nil and me.kind == "q" and me.path == nil
    and next(me.props) == nil and objects("q")[1].id == me.id
    and table.concat(numbers("3,-4;guard-02 1.5."), " ") == "3 -4 2 1.5"
end })
END
    play 0 ''
    ends game.ok=1 game.share=0.125
}
check 'tiles, objects and numbers' reading

likeness() {
    printf '%s\n' '#########' '#&..#..&#' '#.#...#.#' '#..&#..@#' '#########' >level
    for like in chase wander glow guard ghosts flock; do
        echo "thing('post', { from = '@' }) enemy('one', { from = '&', like = '$like' })" >g.lua
        for demo in "$like" g.lua; do
            scurry run "$demo" level -n 3 --ticks 200 --trace --every 5 2>err |
                awk -F , 'NR == 1 { for (i = 1; i <= NF; i++) c[$i] = i } $c["kind"] != "post" { print $1, $c["x"], $c["y"] }' >"$demo.trace"
        done
        [ "$(sort -u "$like.trace" | wc -l)" -gt 5 ]
        cmp "$like.trace" g.lua.trace
    done
}
check 'a kind moves exactly as what it is like' likeness

released_names() {
    cat >old.lua <<'END'
field("kind", 3) field("path", 4) param("game", 5)
game, count, player = { n = 1 }, 2, "me"
function enemy() end
function step(me) assert(me.kind + me.path + p.game + game.n + count == 15) end
END
    scurry run old.lua --ticks 2
}
check 'a plain rule may use the names of games for its own' released_names

scenes() {
    echo "$keys player { pace = 5 } enemy('bat', { from = 'B', like = 'wander' })" | given 'k@+>/..#B'
    beat=12 play 90 'west east east east' --hash --save a.scene
    rm g.lua level
    same "$(head -n 1 a.scene)" 'scurry scene 3'
    has "$(cat a.scene)" 'beat 12'
    scurry run a.scene --hash --catches --save b.scene | cmp run.csv -
    cmp a.scene b.scene
}
check 'a scene holds the game, its level and its pace' scenes

bundled() {
    for level in heist-1 heist-2 keep-1 keep-2 labyrinth-1 labyrinth-2 labyrinth-3; do
        case $level in heist*) ! lacks_expat || continue ;; esac
        scurry sweep "${level%-*}" "$level" --seeds 4 --ticks 300 --set target.speed=9 --hash --threads 1 >one 2>err
        scurry sweep "${level%-*}" "$level" --seeds 4 --ticks 300 --set target.speed=9 --hash --threads 3 2>err | cmp one -
    done
}
check 'the bundled games give the same bits on any threads' bundled

# tiled OBJECTS: the game is standard input. Tiles are 10 pixels.
tiled() {
    cat >g.lua
    cat >level <<END
<map orientation="orthogonal" width="6" height="2" tilewidth="10" tileheight="10">
<layer name="walls"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,1</data></layer>
<objectgroup name="all"><object id="99" name="player" x="5" y="5"/>$1</objectgroup></map>
END
}
property() { echo "<properties><property name=\"$1\" type=\"$2\" value=\"$3\"/></properties>"; }

switches() {
    tiled "<object id=\"1\" type=\"switch\" x=\"5\" y=\"15\">$(property opens object 2)</object>
<object id=\"2\" type=\"door\" x=\"10\" y=\"0\" width=\"10\" height=\"20\"/>" <<END
$where thing("door", { blocks = true })
thing("switch", { touch = function(me) agent(me.props.opens).blocks = false end })
END
    play 30 'east'
    ends game.x=0
    play 30 'south east'
    ends game.x=1 game.y=1
}

properties() {
    tiled "<object id=\"1\" type=\"guard\" name=\"g_7\" x=\"35\" y=\"5\" rotation=\"180\">$(property Range float 3)</object>
<object id=\"2\" name=\"round_7\" x=\"35\" y=\"5\"><polyline points=\"0,0 10,10\"/></object>" <<'END'
var("far", 0)
enemy("guard", { fields = { range = 1 },
  path = function(object) return objects("round_" .. numbers(object.name)[1])[1].path end,
  watch = function(me) game.far = me.path[2].x; if spots(me.range, 10) then catch() end end })
END
    play 1 ''
    ends first_catch=1 game.far=4.5
    sed 's/"float" value="3"/"string" value="far"/' level >typo
    scurry run g.lua typo 2>&1 | grep "g.lua:2: the field range holds a number, but guard 'g_7' at 3,0 has Range = far"
    grep -v 'path = ' g.lua >pathless.lua
    scurry run pathless.lua level 2>&1 | grep "pathless.lua:3: .*guard 'g_7' at 3,0 has no path"
}
lacks_expat || check 'a switch opens the wide door that it refers to' switches
lacks_expat || check 'an object gives fields, a heading and a path, or is named in the error' properties

# CAUSE|TEXT, which is the second line of a game.
mistake() {
    printf 'var("n", 0) thing("post", { from = "&" })\n%s\n' "$2" >bad.lua
    printf '#@e&#\n' >level
    status=0
    scurry run bad.lua level --set target.speed=30 --ticks 9 >out 2>err || status=$?
    same "$status" 2
    has "$(tail -n 1 err)" 'bad.lua:2: '
    has "$(tail -n 1 err)" "$1"
}
while IFS='|' read -r cause text; do
    check "$text" mistake "$cause" "$text"
done <<'END'
the nearest is touch|enemy("e", { tuoch = print })
the nearest is choose|local e = enemy("e") function e.chose() end
the nearest is wander|enemy("e", { like = "wonder" })
a whole game|enemy("e", { like = "keep" })
no step of its own|enemy("e", { like = "chase", step = print })
keep one|enemy("e", { choose = print, step = print })
declared twice|enemy("post")
names a column|enemy("won")
limit is 48 kinds|for i = 1, 48 do thing("t" .. i) end
limit is 64 variables|for i = 1, 64 do var("v" .. i, 0) end
limit is 16 actions|for i = 1, 17 do action("a" .. i, print) end
a move already|action("east", print)
belongs among the options|field("f", 0)
"player" or "walkers"|thing("e", { blocks = "all" })
from 0 to 60|enemy("e", { speed = 99 })
pace|player { pace = "fast" }
nearest name is game.n|each_tick(function() game.m = 1 end)
holds a number|each_tick(function() game.n = true end)
may only look|wins(function() game.n = 1 end)
has no `me`|each_tick(function() die() end)
the nearest is post|each_tick(function() count("pots") end)
warps = true|enemy("e", { step = function() warp(1, 0) end })
which is a wall|about { warps = true } each_tick(function() warp(0, 0, target) end)
off the map|each_tick(function() create("post", { x = -1 }) end)
can only be read here|enemy("e", { step = function() near(9)[1].heading = 1 end })
is changed by a call|enemy("e", { step = function(me) me.props.n = 1 end })
is changed by a call|local e = enemy("e") function e.step() e.speed = 1 end
is changed by a call|local n = 0 each_tick(function() n = n + 1 end)
p["e.speed"]|enemy("e", { speed = 1, step = function() move(p.espeed, 0) end })
blocks = false|enemy("e", { step = function(me) me["blo" .. "cks"] = true end })
list of points|enemy("e", { path = function() return { 1 } end })
no layer|each_tick(function() tile(0, 0, "roof") end)
budget|local s = ("a,"):rep(100000) each_tick(function() while true do objects(s) end end)
oops|thing("e", { touch = function() error("oops") end })
END

misleading() {
    echo "$keys" | given '@#>'
    printf 'tick,x,y\n0,3,1\n' >leap.csv
    has "$(scurry run g.lua level --path leap.csv --ticks 1 --save g.scene 2>&1)" 'on 3,1 with no step'
    refuses 'name the game before it' outwit g.scene
    has "$(scurry outwit classic --goal 1,1 -n 0 2>&1)" 'about the built-in chase'
    echo 'enemy("rat", { from = "r" })' | given '@.>'
    has "$(scurry run g.lua level --ticks 1 2>&1)" "finds no enemy, as nothing is called 'r'"
    lacks_expat && return
    echo 'enemy("camera", { from = "Cameras" })' | tiled '<object id="1" type="Camera" x="35" y="5"/>'
    has "$(scurry run g.lua level --ticks 1 2>&1)" "finds no 'Cameras', but the level has 'Camera'"
}
check 'a leap, a missing game and a misspelt selector are told' misleading

only_in_games() {
    printf 'function step(me) end\nvar("n", 0)\n' >bad.lua
    refuses 'bad.lua:2: var() is for a game' run bad.lua
}
check 'a plain rule is told what needs a game' only_in_games
