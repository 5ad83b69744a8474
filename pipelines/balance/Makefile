# Which matchups are unfair on LEVEL=file, and what is the smallest fix?
PIPELINES ?= $(dir $(lastword $(MAKEFILE_LIST)))..
include $(PIPELINES)/common/rules.mk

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
# The highest fair win rate: for a matchup or for one class's side, and for a side over all the classes.
LIMIT ?= 0.6
SIDE_LIMIT ?= 0.55

SIMMATCH ?= simmatch -q
GAEVOLVE ?= gaevolve -q --stay-close --tolerance 0.01
LEVELEVOLVE ?= levelevolve -q --stay-close --target win=0.5 --target score=any --tolerance 0.02
# The page judges the roster afresh, so the search needs no check of its own.
ROSTEREVOLVE ?= rosterevolve -q --matchups ..$(LIMIT) --verify 10

ifeq ($(LEVEL),)
$(error name a level, as in: make -C pipelines balance LEVEL=pipelines/levels/outpost.txt)
endif
ifneq ($(shell echo $(call quote,$(or $(DURATION),1) $(MATCHES) $(FIXES)) | grep -cxE '[1-9][0-9]* [1-9][0-9]* [0-9]+'),1)
$(error DURATION is "$(DURATION)", MATCHES "$(MATCHES)" and FIXES "$(FIXES)"; use whole numbers, as in DURATION=300)
endif

VALUES := hp,speed,damage,accuracy,rof,clip,bullets,range
# One matchup needs few values; a whole roster needs them all.
THREE_VALUES := hp,damage,rof
LENGTH = $(if $(DURATION),--target duration=$$(($(DURATION) * 9 / 10))..$$(($(DURATION) * 11 / 10)))
planned = $$(reccat --columns $1 $(OUT)/plan.tsv | sed 1d)
records = $$(($$(wc -l <$1) - 1))
columns_of = --columns "$$(head -n 1 $1 | tr '\t' ,)"
# fresh N: each N gives matches that no other stage has seen.
fresh = $(SIMMATCH) --seed $$(($(SEED) ^ 0x5eed000$1)) --repeat $(call planned,matches)
play = $(call fresh,$1) | recstat --by p1_name,p2_name --mean win,score,duration,finished
# A search's remarks on what it missed go to a log, since the page judges that afresh. A failure is shown.
LOGGED = 2>$(@:.tsv=.log) || { cat $(@:.tsv=.log) >&2 && false; }

# judge LIMIT,COUNT: a rate is fair if its whole interval is within the limit. It is unfair if it is past the limit, and
# too far from 50% to be the luckiest of COUNT such rates.
judge = reccat --drop n --rename 'games_sum=n,wins_rate=win,wins_low=low,wins_high=high' --compute "verdict = \
	if(max(win, 1 - win) > $1 and wins_p * $2 < 0.05, 'unfair', if(max(high, 1 - low) <= $1, 'fair', 'unclear'))"
COUNT_WINS := reccat --compute 'games = n' --compute 'wins = n * win_mean'
WIN_RATE := recstat --sum games --rate wins --out-of games --against 0.5
MIRRORS := reccat --if "p1_name = p2_name"
# A setup is played from both sides, and then its score and win are made those of its first class.
BOTH_SIDES = $(TABLE) $(HERE)/both-sides.awk
FIRST_CLASS := reccat --compute "score = if(swap, 1 - score, score)" --compute "win = if(swap, 1 - win, win)"

.DEFAULT_GOAL := show
.PHONY: show
show: $(OUT)/report.html $(OUT)/summary.txt
	@cat $(OUT)/summary.txt
	echo 'balance: see $<'

# 1. The level, the classes, and how many matches each stage gets.

$(OUT)/given.tsv:
	levelcat -g shooter $(if $(LEGEND),--legend $(call quote,$(LEGEND))) -- $(call quote,$(LEVEL)) $(SAVE)

$(OUT)/classes.tsv: $(OUT)/given.tsv
	(($(call records,$<) == 1)) || { echo 'balance: LEVEL holds several levels; give one' >&2 && false; }
	classgen -q $(if $(ROSTER),--roster $(call quote,$(ROSTER))) --all $< | $(MIRRORS) --columns 'p1_*' |
		reccat --rename 'p1_*=*' --columns name,$(VALUES) $(SAVE)

# A match's cost grows nearly as the level's area, so larger levels and rosters get fewer, and wider intervals.
# The clock is long enough for nearly every match to end.
$(OUT)/plan.tsv: $(OUT)/given.tsv $(OUT)/classes.tsv
	classes=$(call records,$(word 2,$^))
	((classes >= 2 && classes <= 16)) || { echo "balance: ROSTER needs 2 to 16 classes, and has $$classes" >&2 && false; }
	reccat --columns level $< | reccat --compute "width = length(part(level, '/', 1))" --compute "height = count(level, '/') + 1" \
		--compute "classes = $$classes" --compute 'time_limit = max(1800, 3 * $(or $(DURATION),0), width * height)' \
		--compute 'unit = $(MATCHES) * min(1, 400 / (width * height)) ^ 0.75' \
		--compute 'matches = floor(max(20, unit * min(1, 25 / classes ^ 2)))' --compute 'traces = floor(max(2, unit / 10))' \
		--compute 'traced = ceil(matches / 20)' --compute 'level_budget = floor(40 * unit)' --compute 'pair_budget = floor(max(40, 1.5 * unit))' \
		--compute 'roster_budget = floor(max(40 * classes * (classes - 1), 320 * unit))' \
		--compute 'tile_size = max(2, floor(400 / max(width, height)))' --drop level,unit $(SAVE)

# The record carries its rules to every later stage. The user's own time limit wins over the plan's.
$(OUT)/before.level.tsv: $(OUT)/given.tsv $(OUT)/plan.tsv
	printf 'name\tvalue\ntime_limit\t%s\n' $(call planned,time_limit) |
		reccat $(if $(RULES),$(call quote,$(RULES))) - --compute "name = concat('rule_', name)" --unique name \
		--columns name,value --pivot name=value | reccat --cross - $< $(SAVE)

# 2. How it plays now. The three pattern rules also judge each later state: edited, fixed and after.

$(OUT)/before.played.tsv: $(OUT)/before.level.tsv $(OUT)/classes.tsv $(OUT)/plan.tsv
	classgen -q --roster $(word 2,$^) --all $< | $(call play,1) $(SAVE)

# How often each class beats each other one, with both sides pooled.
$(OUT)/%.rates.tsv: $(OUT)/%.played.tsv
	reccat --rename p1_name=p2_name,p2_name=p1_name --compute 'win_mean = 1 - win_mean' $< |
		$(COUNT_WINS) --if 'p1_name != p2_name' --rename p1_name=name,p2_name=other $< - |
		$(WIN_RATE) --by name,other --mean duration_mean,finished_mean | $(call judge,$(LIMIT),$(call records,$<) / 2) |
		reccat --rename '*_mean_mean=*' --columns name,other,n,win,duration,finished,verdict,low,high $(SAVE)

$(OUT)/%.matchups.tsv: $(OUT)/%.rates.tsv
	reccat --if "win > 0.5 or win = 0.5 and concat('x', name) < concat('x', other)" --sort -win \
		--rename name=favourite,other=underdog $< $(SAVE)

# How often player 1 wins when a class meets itself. The last row, with no name, pools the classes.
$(OUT)/%.sides.tsv: $(OUT)/%.played.tsv
	mirrors=$$($(MIRRORS) --rename p1_name=name $< | $(COUNT_WINS))
	reccat --columns name,n,win,verdict,low,high <($(WIN_RATE) --by name <<<"$$mirrors" | $(call judge,$(LIMIT),sqrt($(call records,$<)))) \
		<($(WIN_RATE) <<<"$$mirrors" | $(call judge,$(SIDE_LIMIT),1)) $(SAVE)

# 3. The level's fix. No roster removes a side's advantage, so this comes first. Edits are tried with the classes that
# show their effect soonest: where the sides are unfair overall, those that lean at least as far, or else the one that
# finds them most unfair, if any.

$(OUT)/affected.tsv: $(OUT)/before.sides.tsv $(OUT)/classes.tsv
	reccat --where name= $< | reccat --cross - --prefix all_ --where name!= --compute 'lean = abs(win - 0.5)' --sort -lean $< \
		--if "if(all_verdict = 'unfair', (win - 0.5) / (all_win - 0.5) > 0.99, verdict = 'unfair')" --number place |
		reccat --if "all_verdict = 'unfair' or place = 1" --join $(word 2,$^) --key name --columns name,$(VALUES) $(SAVE)

$(OUT)/edited.level.tsv: $(OUT)/before.level.tsv $(OUT)/affected.tsv $(OUT)/plan.tsv
	classes=$(call records,$(word 2,$^))
	if ((classes == 0)); then cat $<; else
		classgen -q --roster $(word 2,$^) $< |
			{ $(LEVELEVOLVE) --seed $(SEED) --budget $$(($(call planned,level_budget) / classes + 100)) \
			--eval 'classgen -q --roster $(word 2,$^) --all | $(MIRRORS) | $(SIMMATCH)' $(LOGGED); } | reccat $(call columns_of,$<)
	fi $(SAVE)

$(OUT)/edited.played.tsv: $(OUT)/edited.level.tsv $(OUT)/before.level.tsv $(OUT)/before.played.tsv $(OUT)/classes.tsv
	if cmp -s $< $(word 2,$^); then cat $(word 3,$^); else classgen -q --roster $(word 4,$^) --all $< | $(call play,2); fi $(SAVE)

# What the edits did to each class's sides, on fresh matches. They are kept only if they did more good than harm.
$(OUT)/effects.tsv: $(OUT)/before.sides.tsv $(OUT)/edited.sides.tsv
	reccat --join $(word 2,$^) --key name --prefix edited_ $< \
		--compute "better = abs(edited_win - 0.5) < abs(win - 0.5) and (win < edited_low or win > edited_high)" \
		--compute "effect = if(verdict = 'unfair', if(better, if(edited_verdict = 'unfair', 'improved', 'fixed'), 'no clear gain'), \
			if(edited_verdict = 'unfair', 'upset', 'none'))" $(SAVE)

$(OUT)/repair.tsv: $(HERE)/tables/repair.txt $(OUT)/effects.tsv $(OUT)/affected.tsv
	$(REPORT) --text $< $(SAVE)

$(OUT)/fixed.level.tsv $(OUT)/fixed.played.tsv: $(OUT)/fixed.%: $(OUT)/repair.tsv $(OUT)/edited.% $(OUT)/before.%
	if grep -qx $$'edits_help\t1' $<; then cat $(word 2,$^); else cat $(word 3,$^); fi $(SAVE)

$(OUT)/fixed-level.txt: $(OUT)/fixed.level.tsv
	levelcat -q --to grid $< $(SAVE)

# 4. The classes' fixes, on that level: the whole roster at once, and each of the worst matchups alone.

$(OUT)/fixed-roster.tsv: $(OUT)/fixed.level.tsv $(OUT)/classes.tsv $(OUT)/fixed.matchups.tsv $(OUT)/plan.tsv
	wrong=$$(reccat --if "verdict = 'unfair' $(if $(DURATION),or abs(duration / $(DURATION) - 1) > 0.1)" $(word 3,$^) | sed 1d)
	if [[ -z $$wrong ]]; then cat $(word 2,$^); else
		{ $(ROSTEREVOLVE) --seed $(SEED) --roster $(word 2,$^) --budget $(call planned,roster_budget) $(LENGTH) \
			$(if $(VARY),--vary $(call quote,$(VARY))) $(if $(LOCK),--lock $(call quote,$(LOCK))) $< $(LOGGED); } |
			reccat --columns name,$(VALUES)
	fi $(SAVE)

$(OUT)/after.played.tsv: $(OUT)/fixed.level.tsv $(OUT)/fixed-roster.tsv $(OUT)/classes.tsv $(OUT)/fixed.played.tsv
	if cmp -s $(word 2,$^) $(word 3,$^); then cat $(word 4,$^); else classgen -q --roster $(word 2,$^) --all $< | $(call play,4); fi $(SAVE)

# After a choice of matchups on standard input: their setups, with the favourite as player 1. The prerequisites end with the level and the classes.
SETUPS = reccat --rename favourite=p1_name,underdog=p2_name --number matchup --columns p1_name,p2_name,matchup |
SETUPS += reccat --join <(classgen -q --roster $(word 3,$^) --all $(word 2,$^)) --key p1_name,p2_name

$(OUT)/pairs.tsv: $(OUT)/fixed.matchups.tsv $(OUT)/fixed.level.tsv $(OUT)/classes.tsv
	reccat --where verdict=unfair --head $(FIXES) $< | $(SETUPS) $(SAVE)

$(OUT)/pairs.fixed.tsv: $(OUT)/pairs.tsv $(OUT)/plan.tsv
	{ $(GAEVOLVE) --seed $(SEED) --budget $(call planned,pair_budget) $(LENGTH) \
		--vary "$$(sed -E 's/[^,]+/p*_&/g' <<<$(call quote,$(or $(VARY),$(THREE_VALUES))))" \
		--eval '$(BOTH_SIDES) | $(SIMMATCH) | $(FIRST_CLASS)' $< $(LOGGED); } $(SAVE)

$(OUT)/pairs.played.tsv: $(OUT)/pairs.fixed.tsv $(OUT)/plan.tsv
	$(BOTH_SIDES) $< | $(call fresh,3) | $(FIRST_CLASS) | recstat --by matchup --mean win,duration $(SAVE)

$(OUT)/pairs.judged.tsv: $(OUT)/pairs.played.tsv $(OUT)/pairs.tsv
	$(COUNT_WINS) $< | $(WIN_RATE) --by matchup --mean duration_mean | $(call judge,$(LIMIT),1) |
		reccat --join $(word 2,$^) --key matchup --rename duration_mean_mean=duration \
		--columns matchup,p1_name,p2_name,n,win,low,high,duration,verdict $(SAVE)

# 5. The reasons, the pictures and the page.

include $(HERE)/page.mk
