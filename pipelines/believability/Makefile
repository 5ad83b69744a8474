# The believability paper: who seems human, on which levels? STUDY=study.db uses people's answers.
include $(dir $(lastword $(MAKEFILE_LIST)))../common/pipeline.mk

STUDY ?=
DESIGN ?= $(HERE)/design.tsv
BOTS ?= astar,rules,skilled,novice

# Simulated raters, where there is no STUDY.
GROUPS_FILE ?= $(HERE)/groups.tsv
ANSWERS ?= $(call sized,1605,500)
RATERS ?= $(call sized,365,100)

# The search for levels: plays for each bot, and fresh levels for each row of DESIGN in the check.
SPACE ?= $(HERE)/space.tsv
COSTS ?= 0.01 0.1 1
BUDGET ?= $(call sized,1000,60)
FRESH ?= $(call sized,25,2)

LEVELGEN ?= levelgen
SIMMATCH ?= simmatch
FEATURIZE ?= featurize
RANKSIM ?= ranksim
RANKCORR ?= rankcorr --permutations $(call sized,9999,199)
RANKSVM ?= ranksvm
RANKNET ?= ranknet
GAEVOLVE ?= gaevolve
SERVE ?= ranksurvey serve
# Filters that pick the raters to leave out, and the plays by people to show.
EXCLUDED ?= reccat --where 'checks_failed>0'
SHOWN ?= reccat --where rep=1

comma := ,
FIRST := $(OUT)/seed-$(SEED)
LEVEL_FEATURES := x_gaps,x_gap_width,x_enemies,x_placement
PLAY_FEATURES := x_time,x_last_life,x_right,x_left,x_running,x_run_presses,x_jumps,x_aimless_jumps,x_coins
PLAY_FEATURES := $(PLAY_FEATURES),x_shells_kicked,x_gap_deaths,x_enemy_deaths,x_kills,x_shell_kills
STAMP := $(if $(STUDY),,Simulated raters and players: a test of the method$(comma) and no evidence about people)
AWK = awk -f $(COMMON)/table.awk -f $(HERE)/names.awk -f

all: $(OUT)/report.html

# The study.

$(OUT)/seed-%/bots.tsv:
	$(LEVELGEN) -q -g platformer -s $* $(call quote,$(DESIGN)) | $(SIMMATCH) -q -s $* --player $(BOTS)

.PHONY: serve
serve: $(FIRST)/bots.tsv
	study=$(call quote,$(or $(STUDY),study.db))
	if [[ ! -e $$study ]]; then exec $(SERVE) "$$study" $<; fi
	people=$$(ranksurvey plays "$$study" | $(SHOWN))
	exec $(SERVE) "$$study" $< - <<<"$$people"

ifdef STUDY
$(OUT)/seed-%/plays.tsv:
	ranksurvey plays --all $(call quote,$(STUDY)) | $(SIMMATCH) -q --player replay | $(FEATURIZE) -q
$(OUT)/seed-%/answers.tsv:
	ranksurvey export $(call quote,$(STUDY))
$(OUT)/seed-%/excluded.tsv:
	ranksurvey raters $(call quote,$(STUDY)) | $(EXCLUDED)
else
$(OUT)/seed-%/plays.tsv: $(OUT)/seed-%/bots.tsv
	$(FEATURIZE) -q $<
$(OUT)/seed-%/answers.tsv: $(OUT)/seed-%/plays.tsv
	$(RANKSIM) -q -s $* --key play -n $(ANSWERS) --raters $(RATERS) --groups $(call quote,$(GROUPS_FILE)) $<
$(OUT)/seed-%/excluded.tsv:
	echo rater
endif

$(OUT)/seed-%/ranks.tsv: $(OUT)/seed-%/answers.tsv $(OUT)/seed-%/plays.tsv $(OUT)/seed-%/excluded.tsv
	reccat --drop level,inputs $(@D)/plays.tsv |
	    rankjoin -q --objects - --key play --exclude $(@D)/excluded.tsv $<

# The analysis. A group with fewer than PAIRS_MIN clear answers is left out of it.

PAIRS_MIN := 30
pick = reccat $(if $(filter-out all,$1),--where group=$1) $<
enough = (($$($(call pick,$1) --where choice!=both --where choice!=neither | wc -l) > 2 * $(PAIRS_MIN)))
need_answers = $(call enough,all) || { echo 'believability: the analysis needs $(PAIRS_MIN) clear answers' >&2; exit 1; }

# $(call correlate,GROUP,OPTIONS): a level's features are the same in all its plays, so they are permuted by level.
define correlate
	$(call pick,$1) | $(RANKCORR) -q -s $* $2 --features $(LEVEL_FEATURES) --permute-by object_id | reccat --add group=$1
	$(call pick,$1) | $(RANKCORR) -q -s $* $2 --features $(PLAY_FEATURES) | reccat --add group=$1
endef

$(OUT)/seed-%/correlations.tsv: $(OUT)/seed-%/ranks.tsv
	$(need_answers)
	{ $(foreach group,all expert novice,if $(call enough,$(group)); then $(call correlate,$(group)); fi;) } | reccat

$(OUT)/seed-%/player-correlations.tsv: $(OUT)/seed-%/ranks.tsv
	$(need_answers)
	{ $(call correlate,all,--by object_player); } | reccat

# $(call curve,GROUP,NAME,LEARNER): its accuracy at each step. With selection, also on unseen plays.
curve = if $(call enough,$1); then $(call pick,$1) | $3 -q -s $* --folds 3 | reccat --add group=$1 --add curve=$2; fi
define selection
	$(call curve,$1,$2,$(RANKSVM) --select backward --nested $3)
	$(call curve,$1,$2-unseen,$(RANKSVM) --select backward --nested $3 --fold-by object)
endef

$(OUT)/seed-%/curves.tsv: $(OUT)/seed-%/ranks.tsv
	$(need_answers)
	{
	$(foreach group,all expert novice,$(call selection,$(group),forced,--keep $(LEVEL_FEATURES));)
	$(call selection,expert,free)
	$(call curve,expert,gameplay,$(RANKSVM) --features $(PLAY_FEATURES) --select backward --stop-at 4)
	$(call curve,expert,level,$(RANKSVM) --features $(LEVEL_FEATURES))
	$(foreach group,all expert,$(call curve,$(group),random,$(RANKNET) --train random --networks 10);)
	} | reccat

# A search asks about plays that nobody rated, where the paper's C overfits noisy answers; so C is chosen on unseen plays.
$(OUT)/seed-%/costs.tsv: $(OUT)/seed-%/ranks.tsv
	$(need_answers)
	for cost in $(COSTS); do
	    $(RANKSVM) -q -s $* -C $$cost --folds 3 --fold-by object $< | reccat --add cost=$$cost
	done | reccat --columns cost,accuracy

best_cost = $$(tail -n +2 $(filter %/costs.tsv,$^) | sort -s -k2,2gr | awk 'NR == 1 { print $$1 }')
$(OUT)/seed-%/believability.model: $(OUT)/seed-%/ranks.tsv $(OUT)/seed-%/costs.tsv
	$(RANKSVM) -q -C $(best_cost) $<

# The search: the levels on which the model rates each bot most believable.

MODEL := $(FIRST)/believability.model
# $(call rate,BOT): from rows of rules to rated plays.
rate = $(LEVELGEN) -q -g platformer -s $(SEED) - | $(SIMMATCH) -q -s $(SEED) --player $1 | $(FEATURIZE) -q | \
	reccat --drop level,inputs | rankpredict -q -m $(MODEL)

$(OUT)/search/found-%.tsv: $(MODEL)
	$(GAEVOLVE) -q -s $(SEED) --space $(call quote,$(SPACE)) --maximize pred_rating --budget $(BUDGET) \
	    --eval $(call quote,$(call rate,$*))

$(OUT)/search/fresh-%.tsv: $(HERE)/fresh.awk $(OUT)/search/found-%.tsv $(MODEL)
	$(TABLE) $< repeats=$(FRESH) $(call quote,$(DESIGN)) $(word 2,$^) | $(call rate,$*)

$(OUT)/fresh.tsv: $(patsubst %,$(OUT)/search/fresh-%.tsv,$(subst $(comma), ,$(BOTS)))
	reccat $^

# The report.

$(OUT)/demographics.tsv: $(HERE)/demographics.awk $(FIRST)/ranks.tsv
	$(AWK) $^
$(OUT)/players.tsv: $(HERE)/players.awk $(FIRST)/plays.tsv
	$(AWK) $^
$(OUT)/shares.tsv: $(HERE)/shares.awk $(FIRST)/ranks.tsv
	$(AWK) $^
$(OUT)/table1.tsv: $(HERE)/table1.awk $(FIRST)/correlations.tsv $(HERE)/paper-table1.tsv
	$(AWK) $^
$(OUT)/by-player.tsv: $(HERE)/by-player.awk $(FIRST)/player-correlations.tsv $(HERE)/paper-table1.tsv
	$(AWK) $^
$(OUT)/accuracy.tsv: $(HERE)/accuracy.awk $(SEEDS:%=$(OUT)/seed-%/curves.tsv)
	$(AWK) $^
$(OUT)/gains.tsv: $(HERE)/gains.awk $(OUT)/$(if $(STUDY),fresh.tsv,fresh-planted.tsv)
	$(AWK) $^

$(OUT)/fresh-planted.tsv: $(HERE)/planted.awk $(FIRST)/plays.tsv $(OUT)/fresh.tsv
	$(AWK) $< $(call quote,$(GROUPS_FILE)) $(wordlist 2,3,$^)
$(OUT)/recovery.tsv: $(HERE)/recovery.awk $(SEEDS:%=$(OUT)/seed-%/correlations.tsv)
	$(AWK) $^ $(call quote,$(GROUPS_FILE))

$(OUT)/walks.svg: $(FIRST)/plays.tsv
	level=$$(reccat --columns id $< | sed -n '$$p')
	reccat --where "id=$$level" $< | $(SIMMATCH) -q --player replay --trace | leveldraw --svg --walks --caption play
$(OUT)/figure3.svg: $(HERE)/shares.gp $(OUT)/shares.tsv
	$(PLOT) $^ '$(STAMP) '
$(OUT)/figure4.svg $(OUT)/figure5.svg: $(OUT)/figure%.svg: $(HERE)/selection.gp $(FIRST)/curves.tsv
	$(PLOT) $^ '$(STAMP) ' $*

$(OUT)/values.tsv: $(HERE)/values.awk $(FIRST)/ranks.tsv $(addprefix $(FIRST)/,curves.tsv excluded.tsv costs.tsv)
	printf '%s\t%s\n' name value simulated $(if $(STUDY),0,1) seed $(SEED) seeds '$(wordlist 2,1000,$(SEEDS))' \
	    budget $(BUDGET) fresh $(FRESH) pairs_min $(PAIRS_MIN) cost $(best_cost) stamp '$(STAMP:people=people.)'
	$(AWK) $^
	$(if $(STUDY),,recstat --corr pred_rating,planted $(OUT)/fresh-planted.tsv | reccat --columns r | sed -n '2s/^/fidelity\t/p')
$(OUT)/values.tsv: $(if $(STUDY),,| $(OUT)/fresh-planted.tsv)

$(OUT)/report.html: $(HERE)/report.md $(addprefix $(OUT)/,values.tsv demographics.tsv players.tsv walks.svg figure3.svg \
	table1.tsv by-player.tsv figure4.svg figure5.svg accuracy.tsv gains.tsv $(if $(STUDY),,recovery.tsv))
	$(REPORT) $<
