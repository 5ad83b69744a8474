# The stages of a balance patch: measure, fix, measure again. The Makefile that includes this sets ROSTER, SPACE and
# GAME, and lists in NEEDS whatever must be made before the game can run.
PATCH := $(PIPELINES)/patch

# With WORKERS=n the game starts once, in n copies; without, it starts for each batch.
WORKERS ?=
# A table of maps, bots or the like to play in, and the size of a team.
CONTEXTS ?=
TEAM ?= 1
# What counts as fair, and rosterevolve's options: its goal, --lock, --constraint and so on.
BAND ?= 0.45..0.55
GOAL ?= --overall $(BAND)
# The matches for the search, and for each context's measurement before and after. By default they grow with the roster.
BUDGET ?= $$(($(call sized,2000,600) * $(CHARACTERS) / $(TEAM)))
MATCHES ?= $$(($(call sized,2000,600) * $(CHARACTERS) / $(TEAM)))
BEFORE ?= --pairs $(MATCHES)
AFTER ?= --pairs $(MATCHES)
ROSTEREVOLVE ?= rosterevolve -q
SIMMATCH ?= simmatch -q
MATCHSTAT ?= matchstat -q

CHARACTERS = $$(recstat $(OUT)/today.tsv | tail -n 1)
# What GOAL asks of every matchup, if anything.
MATCHUPS := $(patsubst --matchups=%,%,$(filter --matchups=%,$(subst --matchups ,--matchups=,$(strip $(subst ',,$(subst ",,$(GOAL)))))))
ENGINE = $(if $(WORKERS),--workers $(WORKERS) --worker,--eval) $(call quote,$(GAME))
# $(call play,PAIRS,SEED): matches of the roster $<, without mirrors.
play = classgen -q --seed $$(($2)) --roster $< --team $(TEAM) $1 $(CONTEXTS) </dev/null | reccat --if 'p1_name != p2_name' | \
	$(SIMMATCH) --seed $$(($2)) $(ENGINE)

$(OUT)/today.tsv: $(ROSTER)
	reccat $< $(SAVE)

# 1. What is wrong?
$(OUT)/before.matches.tsv: $(OUT)/today.tsv $(CONTEXTS) | $(NEEDS)
	$(call play,$(BEFORE),$(SEED)) $(SAVE)

# 2. The smallest fix. The journal lets a killed run go on. The search's own check is a tenth as large as the search, and
# only serves to name what could not be fixed.
$(OUT)/fixed.tsv: $(OUT)/today.tsv $(SPACE) $(CONTEXTS) | $(NEEDS)
	budget=$(BUDGET)
	$(ROSTEREVOLVE) --seed $(SEED) --roster $< --space $(SPACE) --team $(TEAM) $(GOAL) $(ENGINE) \
		--budget $$((budget + budget / 10)) --verify $$((budget / 10)) --journal $(OUT)/journal.part.tsv \
		--changes $(OUT)/changes.tsv $(CONTEXTS) </dev/null $(SAVE)
	mv $(OUT)/journal.part.tsv $(OUT)/journal.tsv
$(OUT)/changes.tsv $(OUT)/journal.tsv: $(OUT)/fixed.tsv ;

$(OUT)/roster.tsv: $(OUT)/fixed.tsv $(OUT)/today.tsv
	reccat --drop 'sim_*,verdict,reached,evaluations,balance_note' $< |
		awk -F '\t' -v OFS='\t' 'NR == 1 { last = $$NF == "worst_pairing" } last { sub(/\t[^\t]*$$/, "") } 1' $(SAVE)

$(OUT)/roster.csv: $(OUT)/roster.tsv
	reccat --csv $< $(SAVE)

# 3. The new roster, on matches that played no part in choosing it.
$(OUT)/after.matches.tsv: $(OUT)/roster.tsv $(CONTEXTS) | $(NEEDS)
	$(call play,$(AFTER),$(SEED) + 1000) $(SAVE)

# 4. The figures of any NAME.matches.tsv.
.SECONDARY:
$(OUT)/%.seats.tsv: $(PATCH)/seats.awk $(OUT)/%.matches.tsv
	reccat --columns p1_name,p2_name,win $(word 2,$^) | awk -f $< $(SAVE)

$(OUT)/%.rates.tsv: $(OUT)/%.seats.tsv $(OUT)/%.matches.tsv
	$(MATCHSTAT) --seed $(SEED) --band $(BAND) --no-players $(word 2,$^) | reccat --columns name,verdict >$(OUT)/$*.verdicts.tsv
	recstat --by name --rate won $< | reccat --rename 'won_*=*' --join $(OUT)/$*.verdicts.tsv --key name $(SAVE)

# The square of a character's miss from 50%, as the product of its misses in two halves of the matches. The luck of the
# two halves is independent, so on average it drops out.
$(OUT)/%.squares.tsv: $(OUT)/%.seats.tsv
	recstat --by name,half --mean won $< | reccat --columns name,half,won_mean | reccat --pivot half=won_mean |
		reccat --compute 'square = (first - 0.5) * (second - 0.5)' --columns name,square $(SAVE)

MISS = recstat --mean square | reccat --compute 'miss = sqrt(max(square_mean, 0))' \
	--compute 'miss_low = sqrt(max(square_mean - square_ci, 0))' --compute 'miss_high = sqrt(max(square_mean + square_ci, 0))' \
	--columns 'n,miss*'
$(OUT)/%.miss.tsv: $(OUT)/%.squares.tsv
	reccat $< | $(MISS) $(SAVE)

# 5. The patch notes: a record for each character.
$(OUT)/notes.tsv: $(PATCH)/notes.awk $(OUT)/changes.tsv $(OUT)/fixed.tsv $(OUT)/before.rates.tsv $(OUT)/after.rates.tsv
	reccat --columns name,balance_note,evaluations $(OUT)/fixed.tsv | awk -f $< $(OUT)/changes.tsv - |
		reccat --join $(OUT)/before.rates.tsv --key name --prefix before_ |
		reccat --join $(OUT)/after.rates.tsv --key name --prefix after_ --sort -before_rate $(SAVE)

# Each pairing once, with the one that was the favourite first.
$(OUT)/%.pairs.tsv: $(OUT)/%.seats.tsv
	recstat --by name,other --rate won $< | reccat --rename 'won_*=*' --columns name,other,rate,low,high $(SAVE)
$(OUT)/matchups.tsv: $(OUT)/before.pairs.tsv $(OUT)/after.pairs.tsv
	reccat --if "rate > 0.5 or rate = 0.5 and concat('x', name) < concat('x', other)" --sort -rate $< |
		reccat --join $(word 2,$^) --key name,other --prefix after_ $(SAVE)

$(OUT)/rates.svg: $(PATCH)/rates.gp $(OUT)/notes.tsv
	$(PLOT) $^ $(BAND) $(SAVE)

$(OUT)/%.count.tsv: $(OUT)/%.matches.tsv
	recstat $< $(SAVE)

PATCH_PAGE := $(PATCH)/finding.md $(PATCH)/details.md $(addprefix $(OUT)/,notes.tsv rates.svg roster.csv changes.tsv \
	before.miss.tsv after.miss.tsv before.count.tsv after.count.tsv $(if $(MATCHUPS),matchups.tsv))
PATCH_VALUES = --set patch=$(abspath $(PATCH)) --set band=$(BAND) --set team=$(TEAM) --set matchups=$(MATCHUPS) \
	--set goal=$(call quote,$(GOAL))
