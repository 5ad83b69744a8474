# Which matchups are unfair on LEVEL=file, and what is the smallest fix?
include $(dir $(lastword $(MAKEFILE_LIST)))../common/pipeline.mk

LEVEL ?=
LEGEND ?=
ROSTER ?=
RULES ?=
# The wanted length of a match in seconds. Without it, the fixes aim only at fairness.
DURATION ?=
# The only class values that a fix may change, and a class that the roster's fix may not.
VARY ?=
LOCK ?=
# Matches for each ordered pairing of five classes on 20 by 20 tiles. Every other budget follows from it.
MATCHES ?= $(call sized,400,20)
FIXES ?= $(call sized,4,1)

SIMMATCH ?= simmatch -q
GAEVOLVE ?= gaevolve -q --stay-close --tolerance 0.01
LEVELEVOLVE ?= levelevolve -q --stay-close --target win=0.5 --target score=any --tolerance 0.02
ROSTEREVOLVE ?= rosterevolve -q --tolerance 0.02

ifeq ($(LEVEL),)
$(error name a level, as in: make -C pipelines balance LEVEL=pipelines/levels/outpost.txt)
endif
ifneq ($(shell echo $(call quote,$(or $(DURATION),1) $(MATCHES) $(FIXES)) | grep -cxE '[1-9][0-9]* [1-9][0-9]* [0-9]+'),1)
$(error DURATION is "$(DURATION)", MATCHES "$(MATCHES)" and FIXES "$(FIXES)"; use whole numbers, as in DURATION=300)
endif

# One matchup needs few values; a whole roster needs them all.
THREE_VALUES := hp,damage,rof
PAIR_VARY := $(or $(VARY),$(THREE_VALUES))
WITH_ROSTER = $(if $(ROSTER),--roster $(call quote,$(ROSTER)))
LENGTH = $(if $(DURATION),--target duration=$$(($(DURATION) * 9 / 10))..$$(($(DURATION) * 11 / 10)))
SCRIPT = awk -f $(COMMON)/table.awk -f $(HERE)/rates.awk -f
planned = $$(reccat --columns $1 $(OUT)/plan.tsv | sed 1d)
is_empty = [[ $$(wc -l <$1) == 1 ]]
# fresh N: each N gives matches that no other stage has seen.
fresh = $(SIMMATCH) --seed $$(($(SEED) ^ 0x5eed000$1)) --repeat $(call planned,matches)
play = $(call fresh,$1) | recstat --by p1_name,p2_name --mean win,score,duration,finished
# A search's remarks on what it missed go to a log, since the page judges that afresh. A failure is shown.
LOGGED = 2>$(@:.tsv=.log) || { cat $(@:.tsv=.log) >&2 && false; }
BOTH_SIDES = $(TABLE) $(HERE)/both-sides.awk
FIRST_CLASS = $(TABLE) $(HERE)/first-class.awk

.DEFAULT_GOAL := show
.PHONY: show
show: $(OUT)/report.html $(OUT)/fixed-level.txt
	$(TABLE) $(HERE)/summary.awk $(OUT)/values.tsv
	echo 'balance: see $<'

$(OUT)/given.tsv:
	levelcat -g shooter $(if $(LEGEND),--legend $(call quote,$(LEGEND))) -- $(call quote,$(LEVEL))

$(OUT)/classes.tsv: $(OUT)/given.tsv
	sed -n 1,2p $< | classgen -q $(WITH_ROSTER) --all | $(TABLE) $(HERE)/mirrors.awk |
		reccat --columns "$$(echo p1_{name,hp,speed,damage,accuracy,rof,clip,bullets,range} | tr ' ' ,)" | sed '1s/p1_//g'

$(OUT)/plan.tsv: $(OUT)/given.tsv $(OUT)/classes.tsv
	$(TABLE) $(HERE)/plan.awk matches=$(MATCHES) duration=$(DURATION) $^

# The record carries its rules to every later stage. The user's own time limit wins over the plan's.
$(OUT)/before.level.tsv: $(OUT)/given.tsv $(OUT)/plan.tsv
	rules=($(if $(RULES),$$(reccat --columns name,value $(call quote,$(RULES)) | sed '1d; s/^/--add rule_/; s/\t/=/')))
	[[ $${rules[*]} == *rule_time_limit=* ]] || rules+=(--add rule_time_limit=$(call planned,time_limit))
	reccat "$${rules[@]}" $<

# How it plays now.

$(OUT)/before.played.tsv: $(OUT)/before.level.tsv $(OUT)/classes.tsv $(OUT)/plan.tsv
	classgen -q --roster $(word 2,$^) --all $< | $(call play,1)

$(OUT)/%.matchups.tsv: $(OUT)/%.played.tsv
	$(SCRIPT) $(HERE)/matchups.awk $<

$(OUT)/%.sides.tsv: $(OUT)/%.played.tsv
	$(SCRIPT) $(HERE)/sides.awk $<

# The level's fix. No roster removes a side's advantage, so this comes first. Each edit is tried with the
# classes that the advantage affects most, each against itself.

$(OUT)/affected.tsv: $(OUT)/before.sides.tsv $(OUT)/classes.tsv
	$(TABLE) $(HERE)/affected.awk $^

$(OUT)/edited.level.tsv: $(OUT)/before.level.tsv $(OUT)/affected.tsv $(OUT)/plan.tsv
	if $(call is_empty,$(word 2,$^)); then exec cat $<; fi
	budget=$$(($(call planned,level_budget) / ($$(wc -l <$(word 2,$^)) - 1) + 100))
	classgen -q --roster $(word 2,$^) $< | { $(LEVELEVOLVE) --seed $(SEED) --budget $$budget \
		--eval 'classgen -q --roster $(word 2,$^) --all | $(TABLE) $(HERE)/mirrors.awk | $(SIMMATCH)' $(LOGGED); } |
		reccat --columns "$$(head -n 1 $< | tr '\t' ,)"

$(OUT)/edited.played.tsv: $(OUT)/edited.level.tsv $(OUT)/before.level.tsv $(OUT)/before.played.tsv $(OUT)/classes.tsv
	if cmp -s $< $(word 2,$^); then exec cat $(word 3,$^); fi
	classgen -q --roster $(word 4,$^) --all $< | $(call play,2)

# Edits that fresh matches do not bear out are dropped.
$(OUT)/repair.tsv: $(OUT)/before.sides.tsv $(OUT)/edited.sides.tsv $(OUT)/affected.tsv
	$(SCRIPT) $(HERE)/repair.awk $^

$(OUT)/fixed.level.tsv $(OUT)/fixed.played.tsv: $(OUT)/fixed.%: $(OUT)/repair.tsv $(OUT)/edited.% $(OUT)/before.%
	if grep -qx $$'edits_help\t1' $<; then cat $(word 2,$^); else cat $(word 3,$^); fi

$(OUT)/fixed-level.txt: $(OUT)/fixed.level.tsv
	levelcat -q --to grid $<

# The classes' fixes, on that level: each of the worst matchups alone, and the whole roster at once.

$(OUT)/pairs.tsv: $(OUT)/fixed.matchups.tsv $(OUT)/fixed.level.tsv $(OUT)/classes.tsv
	classgen -q --roster $(word 3,$^) --all $(word 2,$^) | $(TABLE) $(HERE)/pairs.awk most=$(FIXES) $< -

$(OUT)/pairs.fixed.tsv: $(OUT)/pairs.tsv $(OUT)/plan.tsv
	$(GAEVOLVE) --seed $(SEED) --budget $(call planned,pair_budget) $(LENGTH) --vary "$$(sed 's/[^,]\+/p*_&/g' <<<$(call quote,$(PAIR_VARY)))" \
		--eval '$(BOTH_SIDES) | $(SIMMATCH) | $(FIRST_CLASS)' $< $(LOGGED)

$(OUT)/pairs.played.tsv: $(OUT)/pairs.fixed.tsv $(OUT)/plan.tsv
	$(BOTH_SIDES) $< | $(call fresh,3) | $(FIRST_CLASS) | recstat --by matchup --mean win,duration

$(OUT)/fixed-roster.tsv: $(OUT)/fixed.level.tsv $(OUT)/classes.tsv $(OUT)/fixed.matchups.tsv $(OUT)/plan.tsv
	wrong=$$($(SCRIPT) $(HERE)/wrong.awk duration=$(DURATION) $(word 3,$^))
	if [[ -z $$wrong ]]; then exec cat $(word 2,$^); fi
	{ $(ROSTEREVOLVE) --seed $(SEED) --roster $(word 2,$^) --budget $(call planned,roster_budget) $(LENGTH) \
		$(if $(VARY),--vary $(call quote,$(VARY))) $(if $(LOCK),--lock $(call quote,$(LOCK))) $< $(LOGGED); } |
		reccat --columns "$$(head -n 1 $(word 2,$^) | tr '\t' ,)"

$(OUT)/after.played.tsv: $(OUT)/fixed.level.tsv $(OUT)/fixed-roster.tsv $(OUT)/classes.tsv $(OUT)/fixed.played.tsv
	if cmp -s $(word 2,$^) $(word 3,$^); then exec cat $(word 4,$^); fi
	classgen -q --roster $(word 2,$^) --all $< | $(call play,4)

# The page.

$(OUT)/%.matchups.table.tsv: $(OUT)/%.matchups.tsv
	$(SCRIPT) $(HERE)/matchups-table.awk $<

$(OUT)/%.chart.svg: $(OUT)/classes.tsv $(OUT)/%.matchups.tsv
	$(SCRIPT) $(HERE)/chart.awk $^

$(OUT)/%.sides.table.tsv: $(OUT)/%.sides.tsv
	$(SCRIPT) $(HERE)/sides-table.awk $<

$(OUT)/edits.table.tsv: $(OUT)/before.level.tsv $(OUT)/fixed.level.tsv
	$(TABLE) $(HERE)/edits.awk $^

$(OUT)/pairs.md: $(OUT)/pairs.tsv $(OUT)/pairs.fixed.tsv $(OUT)/pairs.played.tsv
	$(SCRIPT) $(HERE)/pair-fixes.awk values=$(OUT)/pairs.values.tsv $^

$(OUT)/roster.table.tsv: $(OUT)/classes.tsv $(OUT)/fixed-roster.tsv
	$(SCRIPT) $(HERE)/roster-table.awk $^

DRAW := leveldraw --svg --caption ''

$(OUT)/level.svg: $(OUT)/before.level.tsv
	$(DRAW) $<

$(OUT)/edits.svg: $(OUT)/before.level.tsv $(OUT)/fixed.level.tsv
	$(DRAW) --before $^

$(OUT)/worst.tsv: $(OUT)/before.matchups.tsv $(OUT)/before.level.tsv $(OUT)/classes.tsv
	classgen -q --roster $(word 3,$^) --all $(word 2,$^) | $(TABLE) $(HERE)/pairs.awk most=1 any=1 $< -

$(OUT)/walks.svg $(OUT)/deaths.svg: $(OUT)/%.svg: $(OUT)/worst.tsv $(OUT)/plan.tsv
	simmatch -q --seed $(SEED) --trace --repeat $(call planned,traces) $< | $(DRAW) --$*

$(OUT)/replay.svg: $(OUT)/worst.tsv
	simmatch -q --seed $(SEED) --trace $< | $(DRAW) --replay

$(OUT)/values.tsv: $(patsubst %,$(OUT)/%.tsv,before.level plan before.matchups after.matchups before.sides repair edits.table roster.table)
	$(SCRIPT) $(HERE)/values.awk duration=$(DURATION) \
		kills=$$(simmatch --list-rules | reccat --where name=kill_limit --columns default | sed 1d) $^
	printf '%s\t%s\n' folder $(OUT) small '$(call sized,,1)'

TABLES := $(addsuffix .table.tsv,before.matchups after.matchups before.sides fixed.sides edits roster)
FIGURES := $(addsuffix .svg,level before.chart after.chart edits walks deaths replay)

$(OUT)/report.html: $(HERE)/report.md $(addprefix $(OUT)/,values.tsv pairs.md $(TABLES) $(FIGURES))
	$(REPORT) $<
