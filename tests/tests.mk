# Tests, benchmarks, fuzzing and lint. Included by the Makefile.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
PTY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/pty/*.c))
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
# SKIP holds patterns of tests to leave out.
TESTS ?= $(filter-out $(SKIP) $(if $(and $(EXPAT),$(JANSSON),$(ZLIB),$(ZSTD)),,tests/shell/editors% $(BUILD)/tests/unit/editors) $(if $(LUA),,$(BUILD)/tests/unit/lua_% tests/shell/lua_%),$(UNIT_TESTS) $(PTY_TESTS) $(wildcard tests/shell/*.sh))
CORES = $(shell getconf _NPROCESSORS_ONLN)
C_FILES := $(wildcard src/*/*.[ch] tests/*/*.[ch])

.PHONY: test test-programs bench fuzz fuzzers lint format picture

$(BUILD)/tests/%.o: LANGUAGE += -Itests/support

# No ncurses here: all but the terminal's own module links without it.
$(UNIT_TESTS) $(PTY_TESTS): %: %.o $(SUPPORT) $(LIBRARY)
	$(LINK) -lcmocka -lm

# The table of commands leads to the live view.
$(BUILD)/tests/unit/options: OPTIONAL_LIBS += $(CURSES_LIBS)

test-programs: $(BUILD)/scurry $(filter-out %.sh,$(TESTS))
	@:

# It builds on every core, unless make was given a -j of its own.
test: | $(filter all,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES)) test-programs
	@SCURRY='$(abspath $(BUILD)/scurry)' sh tests/run.sh $(TESTS)

$(BUILD)/bench: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c)) $(SUPPORT) $(LIBRARY)
	$(LINK) -lm

# PARTS picks from scale, ambient, check, speed, lua, game, readers, keys, link, cones, tmux and outwit. MAP replaces the map of rooms.
bench: $(BUILD)/scurry $(BUILD)/bench
	@SCURRY='$(abspath $(BUILD)/scurry)' $(BUILD)/bench $(PARTS)

# The commands without ncurses, for a cross compiler that has none.
$(BUILD)/scurry-headless: $(BUILD)/src/cli/main.o $(BUILD)/tests/tools/no_display.o $(filter-out %/display.o,$(OBJECTS))
	$(LINK) -lm

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
FUZZ_FLAGS ?= -max_total_time=600

$(FUZZERS): %: %.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(CURSES_LIBS) -lm

fuzzers: $(FUZZERS)

# Each target runs in turn. What it learns and finds stays in its folder under $(BUILD)/fuzz.
fuzz:
	@$(MAKE) --no-print-directory fuzzers BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	@sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_FLAGS)

format:
	clang-format -i $(C_FILES)

lint:
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x .ci/run $(wildcard src/*/*.sh tests/*.sh tests/*/*.sh)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(CORES) -I FILE \
		clang-tidy --quiet FILE -- $(LANGUAGE) $(OPTIONAL_CFLAGS) -Itests/support $(CURSES_CFLAGS) -DLANES=4 -fno-caret-diagnostics

picture: $(BUILD)/scurry
	$(BUILD)/scurry run all --seed 49 --set target.speed=5 --ticks 130 --svg man/scurry.svg >/dev/null
	$(BUILD)/scurry new maps/vault.txt >$(BUILD)/vault.lua
	sed -n '/^var(/,/^wins(/p' README.md >>$(BUILD)/vault.lua
	ln -sfn '$(CURDIR)/maps' $(BUILD)/maps
	cd $(BUILD) && ./scurry outwit vault.lua maps/vault.txt --steps --svg outwit.svg >/dev/null
	mv $(BUILD)/outwit.svg man
