# proxyplay. `make help` lists the targets.

VERSION := 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

# SANITIZE=1 builds and tests under AddressSanitizer and UndefinedBehaviorSanitizer, beside the usual build.
ifdef SANITIZE
BUILD ?= build/sanitize
BIN ?= $(BUILD)/bin
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
BUILD ?= build
BIN ?= bin

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=c11 -D_GNU_SOURCE -Ilib -DPROXYPLAY_VERSION='"$(VERSION)"'
# Without contraction, arithmetic rounds the same way on every machine.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread -ffp-contract=off -fno-math-errno $(SANITIZERS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed
LIBS := -lgsl -lgslcblas -ljansson -lexpat -lzstd -lz -lm

AVX2 := -mavx2 -mfma -mbmi -mbmi2 -mpopcnt
AVX512 := $(AVX2) -mavx512f -mavx512vl -mavx512bw -mavx512dq
instructions = $(if $(filter %_avx2.c,$1),$(AVX2))$(if $(filter %_avx512.c,$1),$(AVX512))

LIB_SOURCES := $(wildcard lib/*/*.c)
TOOL_SOURCES := $(wildcard bin/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c)
ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine)),)
LIB_SOURCES := $(filter-out %_avx2.c %_avx512.c,$(LIB_SOURCES))
endif

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || echo 2)
endif

# A folder with needs of its own states them in its build.mk. It may add to LIBS and EXTRA_OBJECTS,
# take its files out of the source lists, and say why in LEFT_OUT.
include $(wildcard lib/*/build.mk)

LIBRARY := $(BUILD)/libproxyplay.a
TOOLS := $(TOOL_SOURCES:bin/%.c=$(BIN)/%)
UNITS := $(UNIT_SOURCES:tests/unit/%.c=$(BUILD)/unit/%)

.PHONY: all units test clean help

all: $(TOOLS) ## build the tools into bin/
	@$(if $(LEFT_OUT),echo "left out: $(LEFT_OUT)" >&2,:)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(call instructions,$<) -MMD -MP -c $< -o $@

$(LIBRARY): $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o) $(EXTRA_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(TOOLS): $(BIN)/%: $(BUILD)/obj/bin/%.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) $(LDLIBS) -o $@

$(UNITS): $(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) $(LDLIBS) -o $@

units: $(UNITS)

test: all units ## run the tests; TESTS='simmatch unit/match' picks some
	@PROXYPLAY_BIN=$(abspath $(BIN)) PROXYPLAY_BUILD=$(abspath $(BUILD)) PROXYPLAY_SANITIZE=$(SANITIZE) tests/run $(TESTS)

clean: ## remove everything that make made
	rm -rf build $(patsubst %.c,%,$(wildcard bin/*.c))

help: ## list the targets
	@grep -hE '^[a-z]+:.* ## ' $(MAKEFILE_LIST) | sed -E 's/:.* ## /\t/' | expand -t 12

include tests/lint.mk
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
