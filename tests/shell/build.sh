#!/bin/sh
# How the Makefile finds ncurses where pkg-config is missing.
. tests/support/lib.sh
unset MAKEFLAGS MFLAGS LDFLAGS

# curses_libs VARIABLE=VALUE...
curses_libs() {
    # shellcheck disable=SC2016
    printf 'show:\n\t@echo $(CURSES_LIBS)\n' |
        make -s --no-print-directory -C "$ROOT" -f Makefile -f - show CC=cc PKG_CONFIG=absent "$@"
}

# library FOLDER NAME FUNCTION...: a stand-in, which hides the system's library of that name.
library() {
    mkdir -p "$1"
    archive=$1/lib$2.a
    shift 2
    printf 'char %s(void) { return 0; }\n' "$@" | cc -c -o member.o -x c -
    ar rcs "$archive" member.o
}

by_script() {
    printf '#!/bin/sh\necho -L/opt/curses -lncursesw\n' >config
    chmod +x config
    same "$(curses_libs NCURSES_CONFIG="$PWD/config")" '-L/opt/curses -lncursesw'
}
check 'ncursesw6-config is asked next' by_script

by_linking() { same "$(curses_libs NCURSES_CONFIG=absent LDFLAGS="-L$PWD/$1")" "$2"; }

library whole ncursesw initscr tigetstr
check 'then the wide library is tried' by_linking whole -lncursesw

library split ncursesw initscr
library split tinfow unrelated
library split tinfo tigetstr
check 'with libtinfo where that is separate' by_linking split '-lncursesw -ltinfo'

library narrow ncursesw unrelated
library narrow ncurses initscr tigetstr
check 'and the plain name is the last resort' by_linking narrow -lncurses
