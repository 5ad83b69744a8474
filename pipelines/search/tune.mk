# search/tune: the peers' best setting for each problem and budget, on tasks that the comparison does not use.

TUNE_RUNS ?= $(call sized,9,3)
BOTORCH_TUNE_RUNS ?= $(call sized,6,1)
$(OUT)/tune/%: FRESH = $(call sized,100,4)

$(OUT)/tune/shooter/tasks.tsv:
	$(call shooter_tasks,$(call generated,1500000001,$$((($(TUNE_RUNS) + 2) / 3)))) $(SAVE)

$(GAMES:%=$(OUT)/tune/%/tasks.tsv): $(OUT)/tune/%/tasks.tsv:
	$(call game_tasks,tune,$(TUNE_RUNS)) $(SAVE)

candidates = reccat --where method=$1 --cross <(printf '%s\n' budget $2) $(HERE)/candidates.tsv | \
	reccat --cross <(printf '%s\n' answer last averaged)

$(PROBLEMS:%=$(OUT)/tune/%/cma.designs.tsv): $(OUT)/%/cma.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/shooter.space.tsv
	$(call peer,$(call candidates,cma,$(call sized,100 300 $(if $(is_game),,1000 3000),30))) <$< $(SAVE)

$(PROBLEMS:%=$(OUT)/tune/%/tpe.designs.tsv): $(OUT)/%/tpe.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/shooter.space.tsv
	$(call peer,$(call candidates,tpe,$(call sized,100 300,15))) <$< $(SAVE)

$(PROBLEMS:%=$(OUT)/tune/%/botorch.designs.tsv): $(OUT)/%/botorch.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/shooter.space.tsv
	reccat --head $(BOTORCH_TUNE_RUNS) $< | $(call peer,$(call candidates,botorch,$(call sized,300,30))) $(SAVE)

$(OUT)/tuning.tsv: $(foreach method,$(PEERS),$(PROBLEMS:%=$(OUT)/tune/%/$(method).scores.tsv))
	$(if $^,,echo "$(PYTHON) has none of cma, optuna and botorch; set PYTHON" >&2; exit 1)
	reccat --rename set=problem $^ |
		recstat --by problem,method,budget,repeats,population,sigma,noise_handler,multivariate,answer --mean distance |
		reccat --drop n,distance_sd,distance_ci $(SAVE)

$(OUT)/tuned.tsv: $(OUT)/tuning.tsv
	reccat --sort problem,method,budget,distance_mean --unique problem,method,budget $< $(SAVE)
