# `make lint`, for the top Makefile. Each check leaves a stamp, so a second run looks only at what changed.
# FILES='lib/rank/% bin/rank%' narrows it.

FILES ?= %
under = $(filter $(FILES),$(sort $(shell find $1 -type f \( $2 \) -not -path '*/fixtures/*' 2>/dev/null)))
LINT_C := $(filter $(FILES),$(LIB_SOURCES) $(TOOL_SOURCES) $(UNIT_SOURCES) $(wildcard tests/*/*.c pipelines/*/*.c))
LINT_HEADERS := $(call under,lib tests pipelines,-name '*.h')
LINT_SCRIPTS := $(sort $(call under,.ci tests pipelines lib,-name '*.sh' -o -name '*.bash' -o -name '*.bats') \
	$(filter $(FILES),$(shell grep -rlE '^.!.*\b(ba)?sh$$' .ci tests pipelines)))
LINT_PAGES := $(call under,man,-name '*.[157]')
LINT_PYTHON := $(call under,pipelines,-name '*.py')
LINT_JS := $(call under,lib,-name '*.js')
STAMPS := $(BUILD)/lint

.PHONY: lint lint-layers lint-references lint-symbols lint-python lint-js format

lint: lint-layers lint-references lint-symbols lint-python lint-js ## check formatting, warnings, types, scripts, pages and layers
lint: $(patsubst %,$(STAMPS)/%.ok,$(LINT_C) $(LINT_HEADERS) $(LINT_SCRIPTS) $(LINT_PAGES))

format: ## reformat the C code
	clang-format -i $(LINT_C) $(LINT_HEADERS)

# Both compilers' warnings count, on source alone.
LINT_FLAGS = $(LANGUAGE) $(CPPFLAGS) $(call instructions,$<) $(if $(filter tests/%,$<),-w,$(WARNINGS))
stamp = @mkdir -p $(@D) && touch $@

$(STAMPS)/%.c.ok: %.c .clang-tidy .clang-format
	@mkdir -p $(@D)
	@clang-format --dry-run -Werror $<
	@$(CC) $(LINT_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(LINT_FLAGS) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=10000
	$(stamp)

$(STAMPS)/%.h.ok: %.h .clang-format
	@clang-format --dry-run -Werror $<
	$(stamp)

$(LINT_SCRIPTS:%=$(STAMPS)/%.ok): $(STAMPS)/%.ok: %
	@shellcheck --external-sources --source-path=SCRIPTDIR $<
	$(stamp)

# man(1) on Linux uses groff, which gives up on some pages that mandoc passes.
$(LINT_PAGES:%=$(STAMPS)/%.ok): $(STAMPS)/%.ok: %
	@mandoc -Tlint -Wwarning $<
	@said=$$(groff -k -mdoc -Tutf8 -z $< 2>&1) && ! echo "$$said" | grep 'mdoc error' || { echo "groff cannot set $<" >&2; false; }
	$(stamp)

lint-layers:
	@tests/layers
	@tests/type-names

lint-references:
	@tests/references

# The linker takes the first of two functions of one name in an archive, without a word.
lint-symbols: $(LIBRARY)
	@nm -g --defined-only $< | awk 'NF == 3 && seen[$$3]++ { print $$3 " is defined twice in lib/"; bad = 1 } END { exit bad }'

# One at a time, as scripts in different folders may share a name.
lint-python:
	@$(foreach script,$(LINT_PYTHON),mypy --cache-dir=$(STAMPS)/mypy --ignore-missing-imports --disallow-untyped-defs \
		--disallow-incomplete-defs --no-error-summary $(script) &&) :

lint-js:
	@$(if $(LINT_JS),tsc --allowJs --checkJs --noEmit --strict --target es2022 --module es2022 \
		--lib es2022$(comma)dom$(comma)dom.iterable $(LINT_JS),:)

comma := ,
-include $(LINT_C:%=$(STAMPS)/%.ok.d)
