# GNU make. CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX and DESTDIR are honoured.
# Products go to BUILD, so `make BUILD=build/clang CC=clang` keeps a second build beside the first.

ifneq ($(filter deps,$(MAKECMDGOALS)),)
# The other goals are made afterwards, by a make that sees what has just been installed.
OTHER_GOALS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
deps:
	@CC='$(CC)' sh tests/tools/deps.sh $(OTHER_GOALS)
	$(if $(OTHER_GOALS),@$(MAKE) --no-print-directory $(OTHER_GOALS))
$(OTHER_GOALS): deps
	@:
else

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
NCURSES_CONFIG ?= ncursesw6-config
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
VERSION := $(shell sed -n 's/^.define SCURRY_VERSION "\(.*\)"/\1/p' src/cli/request.h)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wdouble-promotion \
	-Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
	-Wcast-qual -Wundef -Wvla
# These come after the user's flags: every compiler must round every operation in the same way.
EXACT := -ffp-contract=off -fno-fast-math -fno-math-errno
LANGUAGE := -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -Isrc -pthread
COMPILE = $(CC) $(LANGUAGE) $(OPTIONAL_CFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $(filter %.o %.a,$^) $(OPTIONAL_LIBS)

# The wide library comes first, as the narrow one garbles --unicode; macOS has it under the plain name.
wide_curses = $(PKG_CONFIG) --$1 ncursesw || $(NCURSES_CONFIG) --$1
links_curses = echo 'char initscr(void), tigetstr(void); int main(void) { return initscr() + tigetstr(); }' | \
	$(CC) $(LDFLAGS) -o /dev/null -x c - $1 && echo $1
CURSES_CFLAGS = $(filter -I%,$(shell exec 2>/dev/null; $(call wide_curses,cflags) || $(PKG_CONFIG) --cflags ncurses))
CURSES_LIBS = $(shell exec 2>/dev/null; $(call wide_curses,libs) || \
	{ $(call links_curses,-lncursesw); } || { $(call links_curses,-lncursesw -ltinfow); } || \
	{ $(call links_curses,-lncursesw -ltinfo); } || $(PKG_CONFIG) --libs ncurses || \
	{ $(call links_curses,-lncurses); } || echo -lncurses -ltinfo)

# Each *_kernel.c is built for every vector width that the target may have.
LANES := 4 $(if $(filter x86_64% amd64%,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)),8 16)
ISA_8 := -mavx2
ISA_16 := -mavx512f -mavx512dq

# Optional libraries. Each is used if it is found, unless WITHOUT names it: make WITHOUT='lua zstd'
found = $(if $(filter $1,$(WITHOUT)),,$(firstword $(foreach name,$2,$(shell $(PKG_CONFIG) --exists $(name) 2>/dev/null && echo $(name)))))
LUA := $(call found,lua,lua5.4 lua-5.4 lua54)
ifeq ($(LUA),)
LUA := $(if $(filter 5.4%,$(shell $(PKG_CONFIG) --modversion lua 2>/dev/null)),$(call found,lua,lua))
endif
EXPAT := $(call found,expat,expat)
JANSSON := $(call found,jansson,jansson)
ZLIB := $(call found,zlib,zlib)
ZSTD := $(call found,zstd,libzstd)
OPTIONAL := $(strip $(LUA) $(EXPAT) $(JANSSON) $(ZLIB) $(ZSTD))
OPTIONAL_CFLAGS := $(if $(OPTIONAL),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(OPTIONAL))))
# A rule makes dozens of calls into Lua for each step, and runs a twentieth faster if they stay
# within the program. To link the shared library all the same: make LUA_ARCHIVE=
LUA_ARCHIVE ?= $(if $(LUA),$(filter /%,$(shell $(CC) -print-file-name=lib$(LUA).a 2>/dev/null)))
SHARED := $(filter-out $(if $(LUA_ARCHIVE),$(LUA)),$(OPTIONAL))
OPTIONAL_LIBS := $(if $(LUA_ARCHIVE),$(LUA_ARCHIVE) -ldl) $(if $(SHARED),$(shell $(PKG_CONFIG) --libs $(SHARED)))
unused = src/editors/$(if $1,no_)$2.c
LEFT_OUT := $(if $(LUA),src/rule/no_lua.c,src/rule/lua_%) $(call unused,$(EXPAT),expat) \
	$(call unused,$(JANSSON),jansson) $(call unused,$(ZLIB),zlib) $(call unused,$(ZSTD),zstd)
say_if_missing = $(if $1,,@echo "Built without $2, so $3 are left out: install $4, or run 'make deps'" >&2)

SOURCES := $(filter-out $(LEFT_OUT),$(sort $(wildcard src/*/*.c)))
KERNELS := $(filter %_kernel.c,$(SOURCES))
RULES := $(sort $(wildcard src/rule/bundled/*.lua))
MAPS := $(sort $(wildcard maps/*.map maps/*-[0-9].txt maps/*-[0-9].tmx))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(KERNELS) src/cli/main.c,$(SOURCES))) \
	$(foreach lanes,$(LANES),$(KERNELS:%.c=$(BUILD)/%.x$(lanes).o)) $(BUILD)/bundled_maps.o $(BUILD)/bundled_rules.o
LIBRARY := $(BUILD)/libscurry.a

.PHONY: all run clean install uninstall dist FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/scurry

run: $(BUILD)/scurry
	@$(BUILD)/scurry $(ARGS)

clean:
	rm -rf $(BUILD)

$(BUILD)/scurry: $(BUILD)/src/cli/main.o $(LIBRARY)
	$(LINK) $(CURSES_LIBS) -lm $(LDLIBS)
	$(call say_if_missing,$(LUA),Lua,rules,liblua5.4-dev)
	$(call say_if_missing,$(EXPAT),expat,.tmx levels,libexpat1-dev)
	$(call say_if_missing,$(JANSSON),Jansson,.tmj and .ldtk levels,libjansson-dev)
	$(call say_if_missing,$(ZLIB),zlib,layers in zlib or gzip,zlib1g-dev)
	$(call say_if_missing,$(ZSTD),zstd,layers in Zstandard,libzstd-dev)

$(LIBRARY): $(OBJECTS) $(BUILD)/libraries
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

# It changes when the optional libraries that were found do.
$(BUILD)/libraries: FORCE
	@mkdir -p $(@D)
	@echo '$(OPTIONAL)' | cmp -s - $@ || echo '$(OPTIONAL)' >$@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

define kernel_rule
$(BUILD)/%.x$1.o: %.c
	@mkdir -p $$(@D)
	$$(COMPILE) -DLANES=$1 $(ISA_$1)
endef
$(foreach lanes,$(LANES),$(eval $(call kernel_rule,$(lanes))))

# This shortens each call into Lua, if that is a shared library.
$(BUILD)/src/rule/lua_%.o: LANGUAGE += -fno-plt

$(BUILD)/src/term/display.o: src/term/display.c
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(CURSES_CFLAGS) -E -include term.h -x c /dev/null >/dev/null 2>&1 || { \
		echo "ncurses is missing: run 'make deps', or install libncurses-dev (ncurses-devel)" >&2; exit 1; }
	$(COMPILE) $(CURSES_CFLAGS)

$(BUILD)/bundled_maps.c: src/level/bundle.sh $(MAPS) maps
	@mkdir -p $(@D)
	sh src/level/bundle.sh bundled_maps $(MAPS) >$@

$(BUILD)/bundled_rules.c: src/level/bundle.sh $(RULES) src/rule/bundled
	@mkdir -p $(@D)
	sh src/level/bundle.sh bundled_rules $(RULES) >$@

$(BUILD)/bundled_%.o: $(BUILD)/bundled_%.c
	$(COMPILE)

$(BUILD)/completion.%: $(BUILD)/scurry
	$(BUILD)/scurry --completion $* >$@

# Each entry is SOURCE:DESTINATION, for `install` and `uninstall` alike.
DATA_FILES := $(foreach page,$(wildcard man/*.[1-9]),$(page):$(MANDIR)/man$(subst .,,$(suffix $(page)))/$(notdir $(page))) \
	$(foreach map,$(wildcard maps/*),$(map):$(DATADIR)/scurry/$(map)) \
	$(BUILD)/completion.bash:$(DATADIR)/bash-completion/completions/scurry \
	$(BUILD)/completion.zsh:$(DATADIR)/zsh/site-functions/_scurry

install: $(BUILD)/scurry $(BUILD)/completion.bash $(BUILD)/completion.zsh
	install -d '$(DESTDIR)$(BINDIR)'
	install -m 755 $(BUILD)/scurry '$(DESTDIR)$(BINDIR)/scurry'
	@set -e; for entry in $(DATA_FILES); do to='$(DESTDIR)'$${entry#*:}; \
		install -d "$${to%/*}"; install -m 644 "$${entry%%:*}" "$$to"; done

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/scurry'
	@for entry in $(DATA_FILES); do rm -f '$(DESTDIR)'"$${entry#*:}"; done
	-rmdir '$(DESTDIR)$(DATADIR)/scurry/maps' '$(DESTDIR)$(DATADIR)/scurry'

dist:
	rm -rf $(BUILD)/scurry-$(VERSION)
	mkdir -p $(BUILD)/scurry-$(VERSION)
	cp -R Makefile README.md man maps src tests .ci .clang-format .clang-tidy $(BUILD)/scurry-$(VERSION)
	tar -C $(BUILD) -czf $(BUILD)/scurry-$(VERSION).tar.gz scurry-$(VERSION)
	rm -rf $(BUILD)/scurry-$(VERSION)

-include tests/tests.mk
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
endif
