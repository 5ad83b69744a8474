# An example to copy: another game, from its logs to a surrogate to verified parameters.
# In a copy, set PIPELINES to the folder that holds common/.
PIPELINES ?= $(dir $(lastword $(MAKEFILE_LIST)))..
include $(PIPELINES)/common/pipeline.mk

# What describes the game.
PYTHON ?= python3
GAME ?= $(PYTHON) $(HERE)/game.py
SPACE ?= $(HERE)/space.csv
TILES ?= .\#~m+
OUTCOMES ?= --target minutes:0:15 --target won:0:1
GOAL ?= --target minutes=6 --target won=0.7
# Tables of past games and of the maps to tune for. Without them, the example makes its own.
LOGS ?=
MAPS ?=

BUDGET ?= $(call sized,6000,100)
FRESH ?= $(call sized,2000,50)
CNNTRAIN ?= cnntrain -q --epochs $(call sized,20,2)

all: $(OUT)/report.html

# 1. Logs: a record for each game played, with its map, parameters and outcomes.
$(OUT)/logs.tsv:
	$(if $(LOGS),reccat $(call quote,$(LOGS)),$(PYTHON) $(HERE)/setups.py $(call sized,4000,100) log$(SEED) | $(GAME))

# 2. A surrogate. It remembers the space, the tiles and the outcomes' ranges.
$(OUT)/game.model: $(OUT)/logs.tsv
	featurize -q --space $(call quote,$(SPACE)) --tiles $(call quote,$(TILES)) $< |
		$(CNNTRAIN) --seed $(SEED) $(OUTCOMES) --report $(OUT)/accuracy.tsv

$(OUT)/maps.tsv:
	$(if $(MAPS),reccat $(call quote,$(MAPS)),$(PYTHON) $(HERE)/setups.py $(call sized,3,1) map$(SEED) | reccat --columns id,level)

# 3. Parameters for each map: the surrogate proposes, and the game checks and corrects.
# For an engine that is slow or crashes, add --journal, --retries and --timeout.
$(OUT)/verified.tsv: $(OUT)/game.model $(OUT)/maps.tsv
	gaevolve -q --seed $(SEED) -m $^ $(GOAL) --eval $(call quote,$(GAME)) --budget $(BUDGET) --verify $$(($(BUDGET) / 3))

# 4. For comparison, what the surrogate alone would answer; then both answers are played afresh.
$(OUT)/trusted.tsv: $(OUT)/game.model $(OUT)/maps.tsv
	gaevolve -q --seed $(SEED) -m $^ $(GOAL) --no-verify

$(OUT)/%.played.tsv: $(OUT)/%.tsv
	$(TABLE) $(HERE)/repeat.awk times=$(FRESH) $< | $(GAME) |
		recstat --by map --mean "$$(reccat --columns target $(OUT)/accuracy.tsv | sed 1d | paste -sd ,)" | reccat --add answer=$*

$(OUT)/fresh.tsv: $(OUT)/trusted.played.tsv $(OUT)/verified.played.tsv
	reccat --columns 'answer,map,*_mean,*_ci' $^

$(OUT)/answers.tsv: $(OUT)/verified.tsv
	reccat --drop 'level,pred_*,distance,timeouts,evaluations' $<

$(OUT)/settings.tsv:
	printf '%s\t%s\n' name value goal $(call quote,$(GOAL)) budget $(BUDGET) fresh $(FRESH) small '$(call sized,,1)'

$(OUT)/report.html: $(HERE)/report.md $(addprefix $(OUT)/,settings.tsv game.model answers.tsv fresh.tsv)
	$(REPORT) $<
