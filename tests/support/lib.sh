# For the shell tests. Each runs in a scratch folder, and prints TAP.
# shellcheck shell=sh
set -u
# shellcheck disable=SC2034
ROOT=$PWD
cd "$HOME" || exit 1
count=0

scurry() { "$SCURRY" "$@"; }

# check NAME COMMAND...: the command runs in a subshell, and stops at its first failure.
check() {
    name=$1
    shift
    count=$((count + 1))
    (set -e; "$@") >check.log 2>&1
    # As the condition of an `if`, the subshell would ignore `set -e`.
    # shellcheck disable=SC2181
    if [ $? = 0 ]; then
        echo "ok $count - $name"
    else
        echo "not ok $count - $name"
        sed 's/^/# /' check.log
    fi
}

same() { [ "$1" = "$2" ] || { printf 'expected:\n%s\ngot:\n%s\n' "$2" "$1"; return 1; }; }
has() { case $1 in *"$2"*) ;; *) printf 'no "%s" in:\n%s\n' "$2" "$1"; return 1 ;; esac; }
lacks() { case $1 in *"$2"*) printf '"%s" in:\n%s\n' "$2" "$1"; return 1 ;; esac; }

# exits CODE TEXT ARGUMENT...: scurry says the text, in one line on standard error.
exits() {
    code=$1 text=$2 status=0
    shift 2
    scurry "$@" >out 2>err || status=$?
    has "$(cat err)" "$text"
    same "$status $(wc -l <err | tr -d ' ')" "$code 1"
}

refuses() {
    exits 2 "$@"
    same "$(cat out)" ''
}

# Whether a demo cannot run, as it is a rule and this build has no Lua.
lacks_lua_for() { scurry params "$1" 2>&1 >/dev/null | grep -q liblua5.4-dev; }

# A private tmux, whose one pane runs an interactive shell. Over SSH it would bring on a cap.
unset COLORTERM SSH_CONNECTION SSH_CLIENT SSH_TTY
term() { tmux -u -S "$HOME/tmux.socket" -f /dev/null "$@"; }
screen() { term capture-pane -p -t "t$count"; }
keys() { term send-keys -t "t$count" "$@"; }

# eventually COMMAND...: until it succeeds, or it is clear that it never will.
eventually() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ $tries -lt 1500 ] || return 1
        sleep 0.02
    done
}

on_screen() { screen | grep -qF -- "$1"; }
await() { eventually on_screen "$1" || { echo "no \"$1\" on:"; screen; return 1; }; }

# launch ARGUMENTS: types the command at a fresh prompt on 80 by 24.
launch() {
    term set -g status off \; set -s escape-time 0 \; set -g default-terminal screen-256color \; \
        new-session -d -s "t$count" -x 80 -y 24 "env PS1='\$? ready ' PATH='$(dirname "$SCURRY"):$PATH' sh -i"
    await ready
    keys "scurry $1" Enter
}

at_prompt() { [ "$(term display -p -t "$1" '#{pane_current_command}')" != scurry ]; }

# Programs are ended first: a hang-up that lands in LeakSanitizer's check at exit makes that spin.
close_terminals() {
    [ -S "$HOME/tmux.socket" ] || return 0
    for session in $(term list-sessions -F '#S'); do
        term send-keys -t "$session" C-c
        eventually at_prompt "$session"
    done
    term kill-server
}
trap close_terminals EXIT

lacks_expat() { scurry map "$ROOT/maps/crypt.tmx" 2>&1 | grep -q libexpat1-dev; }
