# Tests, benchmarks, fuzzing and lint. Included by the Makefile.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
PTY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/pty/*.c))
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS ?= $(PTY_TESTS) $(UNIT_TESTS) $(wildcard tests/shell/*.sh)

.PHONY: test

$(BUILD)/tests/%.o: LANGUAGE += -Itests/support

# No ncurses here: all but the terminal's own module links without it.
$(UNIT_TESTS) $(PTY_TESTS): %: %.o $(SUPPORT) $(LIBRARY)
	$(LINK) -lcmocka -lm

test: $(BUILD)/scurry $(filter-out %.sh,$(TESTS))
	@SCURRY='$(abspath $(BUILD)/scurry)' sh tests/run.sh $(TESTS)
