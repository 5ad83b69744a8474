# How near the searches get for the matches that they spend, beside the paper's method, BoTorch, CMA-ES and TPE.
# In a copy, set PIPELINES to the folder that holds common/.
PIPELINES ?= $(dir $(lastword $(MAKEFILE_LIST)))..
TAKES_SEEDS := yes
include $(PIPELINES)/common/rules.mk

GAEVOLVE ?= gaevolve -q
LEVELEVOLVE ?= levelevolve -q --stay-close $(call sized,,--budget 300)
ROSTEREVOLVE ?= rosterevolve -q $(call sized,,--budget 600)
SIMMATCH ?= simmatch -q
PYTHON ?= python3

PARTS ?= classes engine roster repair
LEVELS ?=
MODEL ?=
# The peers' settings. With none, the run tunes them first.
TUNED ?= $(wildcard $(HERE)/tuned.tsv)
FRESH ?= $(call sized,1000,12)
BUDGETS ?= $(call sized,50 100 300 3000,30 60)
CMA_BUDGETS ?= $(call sized,300 1000 3000,30 60)
ENGINE_BUDGETS ?= $(call sized,30 100 300,30 60)
RUNS ?= $(call sized,12,2)
# BoTorch takes up to a minute for a run, so it gets only the first of them, at the largest budget.
BOTORCH_RUNS ?= $(call sized,6,2)
POOLS ?= $(call sized,5,1)

comma := ,
GAMES := $(call sized,economy boss towers peaks,boss)
PROBLEMS := shooter $(GAMES)
SETS := standard $(if $(LEVELS),levels)
AUTHORED := $(wildcard $(PIPELINES)/levels/$(call sized,*,arena).txt)
JOBS = %.model %.designs.tsv %.scores.tsv %/roster.tsv %/repair.tsv

has_module = $(shell $(PYTHON) -c 'import importlib.util as u; print(u.find_spec("$1") and 1 or "")' 2>/dev/null)
PEERS := $(if $(call has_module,cma),cma) $(if $(call has_module,optuna),tpe) $(if $(call has_module,botorch),botorch)
COMPARED := $(and $(strip $(PEERS)),$(filter classes engine,$(PARTS)))

LEVEL_FILES := $(if $(LEVELS),$(shell $(COMMON)/list-levels.sh $(call quote,$(LEVELS))))
ifeq ($(if $(LEVELS),$(LEVEL_FILES),none),)
$(error LEVELS is "$(LEVELS)", where there are no level files)
endif
ifneq ($(filter-out classes engine roster repair,$(PARTS)),)
$(error PARTS is "$(PARTS)"; use some of classes, engine, roster and repair)
endif

classes.FILES := $(addprefix $(OUT)/,classes.table.tsv reach.tsv coverage.tsv limits.tsv $(SETS:%=classes.%.svg))
engine.FILES := $(addprefix $(OUT)/engine.,table.tsv final.tsv $(PROBLEMS:%=%.svg))
roster.FILES := $(OUT)/roster.tsv
repair.FILES := $(OUT)/repair.tsv

.PHONY: classes engine roster repair tune
all: $(OUT)/report.html
$(foreach part,classes engine roster repair,$(eval $(part): $($(part).FILES)))
tune: $(OUT)/tuned.tsv

# A set of tasks has a folder: standard, levels, engine/PROBLEM or tune/PROBLEM. $* names it in the rules below.

problem = $(or $(filter $(GAMES),$(notdir $*)),shooter)
is_game = $(filter $(GAMES),$(problem))
space = $(if $(is_game),$(HERE)/games/$(problem).space.tsv,$(OUT)/shooter.space.tsv)
PLAY_GAME = $(TABLE) $(HERE)/games/play.awk
UNCUT := --set time_limit=1800
PLAY_FRESH = $(SIMMATCH) $(UNCUT) --seed $$(($(SEED) ^ 0x5eed0000))

# generated FIRST,COUNT: levels that no corpus holds. Those from 1000000001 are the shooter pipeline's.
generated = levelgen -q --seed $$seed --first $1 -n $2
# shooter_tasks COMMAND: the paper's three durations on each of the command's levels, once for each seed.
shooter_tasks = for seed in $(SEEDS); do $1 | reccat --cross <(printf '%s\n' seconds 200 300 600) --add target_score=0.5:1 \
	--compute "id = concat(id, '-', seconds, '-$$seed')" --compute "target_duration = concat(seconds, ':450')" \
	--columns id,level,target_duration,target_score; done | reccat
# game_tasks NAME,COUNT: one goal under several ids, each of which gives a search its own luck.
game_tasks = for id in $(foreach seed,$(SEEDS),$$(seq -f $1-$(seed)-%g $2)); do \
	reccat --add id=$$id --add problem=$* --columns 'id,problem,target_*,best' $(HERE)/games/$*.task.tsv; done | reccat

$(OUT)/standard/tasks.tsv:
	$(call shooter_tasks,reccat <($(call generated,1000000001,$(call sized,10,1))) <(levelcat -q $(AUTHORED))) $(SAVE)

$(OUT)/levels/tasks.tsv:
	$(call shooter_tasks,levelcat -q $(LEVEL_FILES)) $(SAVE)

$(OUT)/engine/shooter/tasks.tsv:
	$(call shooter_tasks,$(call generated,1000000001,$$((($(RUNS) + 2) / 3)))) $(SAVE)

$(GAMES:%=$(OUT)/engine/%/tasks.tsv): $(OUT)/engine/%/tasks.tsv:
	$(call game_tasks,run,$(RUNS)) $(SAVE)

# The 16 class parameters, with the bounds in the shooter's rules.
$(OUT)/shooter.space.tsv: $(HERE)/games/shooter.parameters.tsv
	simmatch --list-rules | reccat --if "matches(name, '*_min', '*_max')" --compute "parameter = part(name, '_', 1)" \
		--compute "end = part(name, '_', 2)" --columns parameter,end,default --pivot end=default |
		reccat - <(printf '%s\n' parameter range) | reccat --join - --key parameter --columns name,min,max,kind,choices $< $(SAVE)

$(OUT)/cnn.model:
	$(if $(MODEL),cat $(call quote,$(MODEL)),levelgen -q --seed $(SEED) -n $(call sized,100000,100) | \
		classgen -q --seed $(SEED) --swap | $(SIMMATCH) --seed $(SEED) | featurize -q -b | \
		cnntrain -q --seed $(SEED) --epochs $(call sized,100,1) --patience 5) $(SAVE)

# The methods. Ours plan for their budget, so each budget is a run; a peer's curve comes from long runs.

# at_budgets BUDGETS,METHOD,OPTIONS
at_budgets = for budget in $1; do \
	$(GAEVOLVE) --seed $(SEED) --budget $$budget $3 $< | reccat --add method=$2 --add budget=$$budget; done | reccat

$(OUT)/%/paper.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/cnn.model
	$(GAEVOLVE) --seed $(SEED) --search paper -m $(word 2,$^) $< | reccat --add method=paper --add budget=0 $(SAVE)

$(OUT)/%/model.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/cnn.model
	$(call at_budgets,$(BUDGETS),model,-m $(word 2,$^)) $(SAVE)

$(OUT)/%/plain.designs.tsv: $(OUT)/%/tasks.tsv
	$(call at_budgets,$(if $(filter engine/%,$*),$(lastword $(ENGINE_BUDGETS)),$(BUDGETS)),plain) $(SAVE)

# As for the peers, cpu_seconds is for each task, on one thread and without the game. It is the time of a second run,
# which does the same search but finds every match in the journal.
$(OUT)/%/eval.designs.tsv: $(OUT)/%/tasks.tsv
	search() {
		$(GAEVOLVE) --seed $(SEED) --budget $$budget --journal $@.journal "$$@" $< \
			$(if $(is_game),--space $(space) --eval '$(PLAY_GAME)',--eval '$(SIMMATCH)')
	}
	TIMEFORMAT='%U + %S'
	for budget in $(ENGINE_BUDGETS); do
		rm -f $@.journal
		answers=$$(search)
		seconds=$$({ time search -j 1 >/dev/null 2>&1; } 2>&1)
		rm $@.journal
		reccat --add method=eval --add budget=$$budget --compute "cpu_seconds = round(($$seconds) / $$(sed 1d $< | wc -l), 3)" <<<"$$answers"
	done | reccat $(SAVE)

# peer COMMAND: runs the settings that the command prints, on the tasks on standard input.
# glibc is told to keep freed memory, or PyTorch would spend a sixth of its time getting it back.
peer = OMP_NUM_THREADS=1 MALLOC_TRIM_THRESHOLD_=1000000000 MALLOC_MMAP_THRESHOLD_=1000000000 \
	$(PYTHON) $(HERE)/peers.py --seed $(SEED) --space $(space) --settings <($1) \
	--eval '$(if $(is_game),$(PLAY_GAME),$(SIMMATCH) $(UNCUT))'
# tuned METHOD: for each budget, the setting that was best at the nearest budget tuned for.
tuned = settings=$$(reccat --where problem=$(problem) --where method=$1 --compute 'tuned_for = budget' $< | \
	reccat --cross <(printf '%s\n' budget $(if $(filter engine/%,$*),$(ENGINE_BUDGETS),$(CMA_BUDGETS))) \
		--compute 'gap = abs(log(tuned_for / budget))' --sort budget,gap --unique budget \
		--columns method,repeats,population,sigma,noise_handler,multivariate,answer,budget); \
	[[ $$settings == *$1* ]] || { echo 'TUNED has no setting of $1 for $(problem); search/tune makes them' >&2; exit 1; }; \
	echo "$$settings"

$(OUT)/peers.tsv: $(if $(TUNED),,$(OUT)/tuned.tsv)
	reccat $(or $<,$(call quote,$(TUNED))) $(SAVE)

$(OUT)/%/cma.settings.tsv: $(OUT)/peers.tsv
	$(call tuned,cma) $(SAVE)

$(OUT)/%/cma.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/%/cma.settings.tsv $(OUT)/shooter.space.tsv
	$(call peer,cat $(word 2,$^)) <$< $(SAVE)

$(OUT)/%/tpe.settings.tsv: $(OUT)/peers.tsv
	$(call tuned,tpe) $(SAVE)

$(OUT)/%/tpe.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/%/tpe.settings.tsv $(OUT)/shooter.space.tsv
	$(call peer,cat $(word 2,$^)) <$< $(SAVE)

$(OUT)/%/botorch.settings.tsv: $(OUT)/peers.tsv
	$(call tuned,botorch) | reccat --where budget=$(lastword $(ENGINE_BUDGETS)) $(SAVE)

$(OUT)/%/botorch.designs.tsv: $(OUT)/%/tasks.tsv $(OUT)/%/botorch.settings.tsv $(OUT)/shooter.space.tsv
	reccat --head $(BOTORCH_RUNS) $< | $(call peer,cat $(word 2,$^)) $(SAVE)

# Every design is judged alike: a test game by its true means, the shooter on fresh matches.
$(OUT)/%.scores.tsv: $(OUT)/%.designs.tsv
	designs=$$(reccat --number row $<)
	$(if $(filter $(GAMES),$(notdir $(*D))),$(PLAY_GAME) exact=1 <<<"$$designs",\
		reccat --columns 'row,id,level,p1_*,p2_*' <<<"$$designs" | $(PLAY_FRESH) --repeat $(FRESH) | \
		recstat --by row --mean duration,score | reccat --rename duration_mean=duration --rename score_mean=score | \
		reccat --join <(echo "$$designs") --key row) | $(HERE)/score.sh $(notdir $(*D)) $(SAVE)

include $(HERE)/tune.mk

# The paper's tasks.

$(OUT)/classes.tasks.tsv: $(foreach method,paper model plain $(filter cma,$(PEERS)),$(SETS:%=$(OUT)/%/$(method).scores.tsv))
	reccat $^ $(SAVE)

$(OUT)/reach.tsv: $(OUT)/classes.curves.tsv $(HERE)/names.tsv
	$(HERE)/reach.sh $< $(SAVE)

$(OUT)/coverage.means.tsv: $(OUT)/classes.tasks.tsv
	reccat --where covers_score!= $< | recstat --by set,method,budget --mean covers_duration,covers_score,reached,within |
		reccat --join $(HERE)/names.tsv --key method $(SAVE)

$(OUT)/coverage.tsv: $(HERE)/tables/coverage.tsv $(OUT)/coverage.means.tsv
	$(REPORT) --text $< $(SAVE)

# No match of 20 kills ends in 20 s, since the dead wait 5 s each time.
$(OUT)/limits.tsv: $(OUT)/standard/tasks.tsv
	tasks=$$(reccat --where target_duration=300:450 $< | sed -n 1,$(call sized,6,2)p)
	count=$$(($$(wc -l <<<"$$tasks") - 1))
	claimed=$$($(GAEVOLVE) --seed $(SEED) --budget 300 --target duration=20 <<<"$$tasks" | reccat --where reached=1 | sed 1d | wc -l)
	TIMEFORMAT='%U %S'
	seconds=$$({ time $(GAEVOLVE) --seed $(SEED) -j 1 $(call sized,,--budget 30) <<<"$$tasks" >/dev/null 2>&1; } 2>&1)
	printf '%s\t%s\n' name value impossible_tasks $$count impossible_reached $$claimed \
		default_seconds "$$(recreport --text <<<"{{($${seconds/ /+}) / $$count:1}}")" $(SAVE)

# Any engine, on few evaluations.

$(OUT)/engine.tasks.tsv: $(foreach method,eval $(PEERS),$(PROBLEMS:%=$(OUT)/engine/%/$(method).scores.tsv)) \
		$(OUT)/engine/shooter/plain.scores.tsv
	reccat $^ $(SAVE)

$(OUT)/%.curves.tsv: $(OUT)/%.tasks.tsv
	recstat --by set,method,budget --mean distance $< $(SAVE)

$(OUT)/%.table.tsv: $(OUT)/%.curves.tsv
	reccat --join <(reccat --number place $(HERE)/names.tsv) --key method --rename set=tasks --rename budget=spent --sort place \
		--compute "distance = concat(fixed(distance_mean, 4), ' ± ', fixed(distance_ci, 4))" \
		--columns tasks,spent,name,distance --pivot name=distance $< | reccat --sort tasks,spent $(SAVE)

# At the largest budget: each method's distance and time, and how much farther it ends than gaevolve does.
$(OUT)/engine.final.tsv: $(OUT)/engine.tasks.tsv
	runs=$$(reccat --where budget=$(lastword $(ENGINE_BUDGETS)) --where method!=plain $<)
	means=$$(recstat --by set,method --mean distance,cpu_seconds <<<"$$runs")
	reccat --join <(reccat --where method=eval <<<"$$means") --key set --prefix our_ <<<"$$means" |
		$(if $(strip $(PEERS)),reccat --join <(recstat -q --by set --diff method=eval --mean distance <<<"$$runs" | \
			reccat --columns 'set$(comma)method$(comma)distance_diff*') --key set$(comma)method 2>/dev/null |) \
		reccat - <(printf 'distance_diff_low\tdistance_diff_high\n') | reccat --join $(HERE)/names.tsv --key method $(SAVE)

$(OUT)/classes.%.svg: $(HERE)/curves.gp $(OUT)/classes.curves.tsv
	$(PLOT) $^ $* 'model plain $(filter cma,$(PEERS))' matches $(HERE)/names.tsv $(SAVE)

$(OUT)/engine.%.svg: $(HERE)/curves.gp $(OUT)/engine.curves.tsv
	$(PLOT) $^ $* 'eval $(strip $(PEERS))' evaluations $(HERE)/names.tsv $(SAVE)

# Rosters and levels, on LEVELS where it is given.

$(OUT)/designed.tsv:
	levelcat -q $(or $(LEVEL_FILES),$(AUTHORED)) $(SAVE)

$(OUT)/pools/%.levels.tsv: $(OUT)/designed.tsv
	seed=$(SEED)
	reccat $< <($(call generated,1000000001,$$((3 * $(POOLS))))) | reccat --number row | reccat --if 'ceil(row / 3) = $*' --drop row $(SAVE)

$(OUT)/pools/%.roster.tsv: $(OUT)/pools/%.levels.tsv
	$(ROSTEREVOLVE) --seed $(SEED) $(UNCUT) $< $(SAVE)

$(OUT)/pools/%.pairings.tsv: $(OUT)/pools/%.roster.tsv $(OUT)/pools/%.levels.tsv
	classgen -q --all --roster $^ | tf2match -q | reccat --if 'p1_name != p2_name' | $(PLAY_FRESH) --repeat $$((($(FRESH) + 2) / 3)) |
		recstat --by p1_name,p2_name,p1_tf2 --mean score | reccat --add pool=$* $(SAVE)

# For each pool: its most lopsided ordered pairing, and how many classes are still nearest to their originals.
$(OUT)/pools/worst.tsv: $(patsubst %,$(OUT)/pools/%.pairings.tsv,$(shell seq $(POOLS)))
	reccat --compute 'recognised = (p1_name = p1_tf2)' --unique pool,p1_name $^ | recstat --by pool --sum recognised |
		reccat --rename n=classes | reccat --join - --key pool --compute 'miss = abs(score_mean - 0.5)' --sort -miss --unique pool $^ $(SAVE)

$(OUT)/roster.tsv: $(HERE)/tables/roster.tsv $(OUT)/pools/worst.tsv
	$(REPORT) --text $< $(SAVE)

$(OUT)/repair/lopsided.tsv: $(OUT)/designed.tsv
	$(TABLE) $(HERE)/lopsided.awk $< | classgen -q --p1 sniper --p2 sniper $(SAVE)

$(OUT)/repair/repaired.tsv: $(OUT)/repair/lopsided.tsv
	$(LEVELEVOLVE) --seed $(SEED) $(UNCUT) $< $(SAVE)

$(OUT)/repair/%.played.tsv: $(OUT)/repair/%.tsv
	$(PLAY_FRESH) --repeat $(FRESH) $< | recstat --by id --mean score $(SAVE)

$(OUT)/repair/both.tsv: $(patsubst %,$(OUT)/repair/%.tsv,repaired lopsided.played repaired.played)
	reccat --join $(word 2,$^) --key id --prefix before_ $< | reccat --join $(word 3,$^) --key id $(SAVE)

$(OUT)/repair.tsv: $(HERE)/tables/repair.tsv $(OUT)/repair/both.tsv
	$(REPORT) --text $< $(SAVE)

$(OUT)/settings.tsv:
	printf '%s\t%s\n' name value small '$(call sized,,1)' fresh $(FRESH) runs $(RUNS) seeds '$(SEEDS)' \
		compared '$(COMPARED)' left_out '$(filter-out $(PEERS),cma tpe botorch)' $(PARTS:%=% 1) $(SAVE)

$(OUT)/report.html: $(HERE)/report.md $(OUT)/settings.tsv $(if $(COMPARED),$(OUT)/peers.tsv) \
		$(foreach part,$(PARTS),$($(part).FILES))
	$(REPORT) $< $(SAVE)
