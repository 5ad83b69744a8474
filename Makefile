# proxyplay. `make help` lists the targets.

VERSION := 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

MAKEFLAGS += --no-print-directory
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif

ifneq ($(filter deps,$(MAKECMDGOALS)),)
# What can be built depends on what is installed, so the other goals go to a second make.
LATER := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps later $(LATER)
deps: ## install the missing packages that the goals beside it need, or all; EXTRA=1 adds those of the checks outside CI
	@.ci/deps $(or $(LATER),everything) $(if $(EXTRA),extra)
later: deps
	@$(MAKE) $(LATER)
$(LATER): later
	@:
else

# SANITIZE=1 builds and tests under AddressSanitizer and UndefinedBehaviorSanitizer, beside the usual build.
ifdef SANITIZE
BUILD ?= build/sanitize
BIN ?= $(BUILD)/bin
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
BUILD ?= build
BIN ?= bin

WARNINGS := -Werror=implicit-function-declaration -Wall -Wextra -Wconversion -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
PKG_CONFIG ?= pkg-config
# $(call libraries,PACKAGES,FLAGS): how to link them, by pkg-config where it knows them and else by those flags.
libraries = $(or $(shell $(PKG_CONFIG) --libs $1 2>/dev/null),$2)
INCLUDES := $(patsubst -I%,-isystem %,$(sort $(foreach package,gsl jansson expat libzstd libutf8proc zlib md4c-html libmicrohttpd sqlite3, \
	$(shell $(PKG_CONFIG) --cflags-only-I $(package) 2>/dev/null))))
MACHINE := $(shell $(CC) -dumpmachine)

LANGUAGE := -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -Ilib $(INCLUDES) -DPROXYPLAY_VERSION='"$(VERSION)"'
# Without contraction, arithmetic rounds the same way on every machine.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread -ffp-contract=off -fno-math-errno $(SANITIZERS) $(CPPFLAGS) $(CFLAGS)
# A tool loads only the libraries that it calls.
ONLY_NEEDED := $(if $(findstring apple,$(MACHINE)),-dead_strip_dylibs,--as-needed)
LINK = $(CC) -pthread $(SANITIZERS) $(CFLAGS) $(LDFLAGS) -Wl,$(ONLY_NEEDED)
LIBS := $(call libraries,gsl jansson expat libzstd libutf8proc zlib,-lgsl -lgslcblas -ljansson -lexpat -lzstd -lutf8proc -lz) -lm

# $(call lacks,HEADER,FUNCTION,FLAGS,NAME) is NAME unless a program that uses the function links.
lacks = $(shell echo 'int main(void) { void (*volatile f)(void) = (void (*)(void))$2; return !f; }' | $(CC) $(INCLUDES) \
	$(CPPFLAGS) $(LDFLAGS) -include $1 -x c - -x none -pthread $3 -lm $(LDLIBS) -o /dev/null 2>/dev/null || echo $4)

AVX2 := -mavx2 -mfma -mbmi -mbmi2 -mpopcnt
AVX512 := $(AVX2) -mavx512f -mavx512vl -mavx512bw -mavx512dq
instructions = $(if $(filter %_avx2.c,$1),$(AVX2))$(if $(filter %_avx512.c,$1),$(AVX512))

LIB_SOURCES := $(wildcard lib/*/*.c lib/*/*/*.c)
TOOL_SOURCES := $(wildcard bin/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c)
ifeq ($(filter x86_64%,$(MACHINE)),)
LIB_SOURCES := $(filter-out %_avx2.c %_avx512.c,$(LIB_SOURCES))
endif

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

# A folder with needs of its own states them in its build.mk. It may add to LIBS and EXTRA_OBJECTS,
# take its files out of the source lists, and say why in LEFT_OUT.
include $(wildcard lib/*/build.mk)

LIBRARY := $(BUILD)/libproxyplay.a
TOOLS := $(TOOL_SOURCES:bin/%.c=$(BIN)/%)
UNITS := $(UNIT_SOURCES:tests/unit/%.c=$(BUILD)/unit/%)

.PHONY: all units static demo test install uninstall dist clean help

all: $(TOOLS) ## build the tools into bin/
	@$(if $(LEFT_OUT),echo "left out: $(LEFT_OUT)$(if $(filter -static,$(LDFLAGS)),; here that means as static libraries)" >&2,:)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(call instructions,$<) -MMD -MP -c $< -o $@

$(BUILD)/obj/tests/%.o: WARNINGS := -Werror=implicit-function-declaration -Wall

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

static: ## build tools that need no shared library into build/static/bin, to copy to a cluster or WSL
	@$(MAKE) BUILD=build/static BIN=build/static/bin LDFLAGS='$(LDFLAGS) -static -s'

demo: all ## diagnose and patch a small game, and balance a level of the shooter
	@PROXYPLAY_BIN=$(abspath $(BIN)) MAKEFLAGS= MAKELEVEL= $(MAKE_COMMAND) -s -C pipelines demo

test: all units ## run the tests; TESTS='simmatch unit/match' picks some
	@PROXYPLAY_BIN=$(abspath $(BIN)) PROXYPLAY_BUILD=$(abspath $(BUILD)) PROXYPLAY_SANITIZE=$(SANITIZE) tests/run $(TESTS)

SHARE = $(DESTDIR)$(PREFIX)/share
COMPLETIONS = $(SHARE)/bash-completion/completions
PAGES := $(wildcard man/*.[157])
NAMES := $(basename $(notdir $(wildcard bin/*.c)))
installed_page = "$(SHARE)/man/man$(subst .,,$(suffix $1))/$(notdir $1)"

install: all ## install under PREFIX (/usr/local), within DESTDIR if that is set
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(COMPLETIONS)" $(foreach n,1 5 7,"$(SHARE)/man/man$n")
	install -m 755 $(TOOLS) "$(DESTDIR)$(PREFIX)/bin"
	@$(foreach page,$(PAGES),install -m 644 $(page) $(call installed_page,$(page)) &&) :
	@$(foreach tool,$(TOOLS),$(tool) --completion >"$(COMPLETIONS)/$(notdir $(tool))" &&) :
	rm -rf "$(SHARE)/proxyplay" && install -d "$(SHARE)/proxyplay"
	cp -R pipelines README.md LICENSE "$(SHARE)/proxyplay"
	@chmod -R a+rX "$(SHARE)/proxyplay" && chmod a+r $(foreach tool,$(TOOLS),"$(COMPLETIONS)/$(notdir $(tool))")

uninstall: ## remove what install put there
	@rm -f $(foreach name,$(NAMES),"$(DESTDIR)$(PREFIX)/bin/$(name)" "$(COMPLETIONS)/$(name)")
	@rm -f $(foreach page,$(PAGES),$(call installed_page,$(page)))
	rm -rf "$(SHARE)/proxyplay"

dist: ## pack the source as build/proxyplay-VERSION.tar.gz
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/proxyplay-$(VERSION)
	@tar -cf - --exclude=__pycache__ Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitignore bin/*.c lib man \
		pipelines tests | tar -xf - -C $(BUILD)/dist/proxyplay-$(VERSION)
	@tar -czf $(BUILD)/proxyplay-$(VERSION).tar.gz --numeric-owner -C $(BUILD)/dist proxyplay-$(VERSION) && rm -r $(BUILD)/dist
	@echo $(BUILD)/proxyplay-$(VERSION).tar.gz

clean: ## remove everything that make made
	rm -rf build $(NAMES:%=bin/%)

help: ## list the targets
	@grep -hE '^[a-z]+:.* ## ' $(MAKEFILE_LIST) | awk -F ':.* ## ' '{ printf "%-11s %s\n", $$1, $$2 }'

include tests/lint.mk tests/fuzz/fuzz.mk
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
endif
