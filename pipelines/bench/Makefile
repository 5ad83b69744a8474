# Speed: each tool beside its peer, instructions a match, two threads, and ten times the records.
include $(dir $(lastword $(MAKEFILE_LIST)))../common/pipeline.mk

PYTHON ?= python3
ROUNDS ?= $(call sized,3,1)
KERNELS ?= avx512 avx2
SETUPS ?= $(call sized,20000,200)
PARTS ?= network search rank match engine threads growth

JOBS :=
PEERS := $(HERE)/peers
TIMING = . $(HERE)/timing.sh
EPOCHS := $(call sized,6,1)
TRAIN = cnntrain -q --epochs $(EPOCHS) --patience $(EPOCHS) --batch 64 --keep-unfinished

# What this machine can run. Missing programs leave their parts out, and the report says which.
HAS_AVX := $(shell grep -m 1 '^flags' /proc/cpuinfo | grep -owE 'avx2|avx512dq' | sed 's/dq$$//')
SETS := $(or $(filter $(HAS_AVX) portable,$(KERNELS)),portable)
has_modules = $(shell $(PYTHON) -c 'import sys, importlib.util as u; print(all(map(u.find_spec, sys.argv[1:])) or "")' $1 2>/dev/null)
LEFT_OUT := $(if $(call has_modules,torch numpy),,network search) $(if $(call has_modules,sklearn scipy),,rank) \
	$(if $(shell command -v valgrind),,match) $(if $(wildcard /usr/bin/time),,growth)
MEASURED := $(filter-out $(LEFT_OUT),$(PARTS))

all: $(OUT)/report.html

# One thing is timed at a time, whatever -j says.
.NOTPARALLEL:
.PHONY: $(PARTS)

$(MEASURED): %: $(OUT)/%.table.tsv
	awk -f $(HERE)/align.awk $<

$(filter $(LEFT_OUT),$(PARTS)):
	echo '$@ needs a program that is missing here: see proxyplay-pipelines(7)' >&2 && false

# Every record has a level of its own, as each of the peer's samples does.
$(OUT)/features.rec:
	levelgen -q --seed $(SEED) -n $(SETUPS) | classgen -q | simmatch -q | featurize -q -b

$(OUT)/cnn.model: $(OUT)/features.rec
	cnntrain -q --epochs 1 --keep-unfinished --report $(OUT)/cnn.validation.tsv $<

RANK_SIZE.selection := 64 984
RANK_SIZE.fit := $(call sized,1000 10000,100 500)
$(OUT)/%.pairs.tsv:
	read -r objects pairs <<<'$(RANK_SIZE.$*)'
	make_objects() { ranksim -q --seed $(SEED) --make-objects $$objects --width $(call sized,18,5); }
	make_objects | ranksim -q --seed $(SEED) -n $$pairs --utility 'f1^2=-1 f2^2=-1 f3^2=-1 f4^2=-1' |
		rankjoin -q --objects <(make_objects)

# A race takes turns between the two sides, and gives each one's work per CPU second in every round.

$(OUT)/network.%.race.tsv: $(OUT)/features.rec $(OUT)/cnn.model $(wildcard $(HERE)/infer.c)
	$(TIMING) && start_race $*
	samples=$$(($(EPOCHS) * ($(SETUPS) - $$(reccat --columns n $(OUT)/cnn.validation.tsv | tail -n 1))))
	$(if $(CHECKOUT),$(CC) -O2 -std=c11 -D_GNU_SOURCE -I$(CHECKOUT)/lib $(HERE)/infer.c $(CHECKOUT)/build/libproxyplay.a \
		-pthread -ljansson -lgsl -lgslcblas -lz -lm -o "$$scratch/infer")
	for round in $$(seq $(ROUNDS)); do
		timed train ours $$samples $(TRAIN) -j 1 $<
		$(if $(CHECKOUT),"$$scratch/infer" $(word 2,$^) <$< | reported ours samples_per_s)
		$(PYTHON) $(PEERS)/torch_cnn.py --samples $(call sized,16384,128) | reported peer samples_per_s
	done

$(OUT)/search.%.race.tsv: $(OUT)/cnn.model
	$(TIMING) && start_race $*
	levelgen -q -n $(call sized,600,10) -o "$$scratch/levels"
	for round in $$(seq $(ROUNDS)); do
		timed search ours $(call sized,600,10) gaevolve -q -j 1 --search paper -m $< --target duration=300 "$$scratch/levels"
		$(PYTHON) $(PEERS)/numpy_ga.py --runs $(call sized,2,1) | reccat --where variant=cached --add task=search |
			reported peer seconds_per_run
	done

$(OUT)/rank.%.race.tsv: $(OUT)/selection.pairs.tsv $(OUT)/fit.pairs.tsv
	$(TIMING) && start_race $*
	for round in $$(seq $(ROUNDS)); do
		timed select-nu ours 5 repeat 5 ranksvm -q -j 1 --folds 3 --select backward --nu 0.5 $<
		timed select ours 5 repeat 5 ranksvm -q -j 1 --folds 3 --select backward $<
		peer=$$($(PYTHON) $(PEERS)/sklearn_rank.py --records $<)
		for task in select-nu select; do reccat --add task=$$task <<<"$$peer" | reported peer seconds; done
		[[ $* == $(firstword $(SETS)) ]] || continue
		timed fit ours 1 ranksvm -q -j 1 --nu 0.5 $(word 2,$^)
		$(PYTHON) $(PEERS)/sklearn_rank.py --records $(word 2,$^) --single-fit | reccat --add task=fit | reported peer seconds
	done

$(OUT)/threads.race.tsv: $(OUT)/features.rec $(OUT)/cnn.model
	$(TIMING) && start_race $(firstword $(SETS))
	clock=wall
	samples=$$(($(EPOCHS) * ($(SETUPS) - $$(reccat --columns n $(OUT)/cnn.validation.tsv | tail -n 1))))
	levelgen -q -n $$(($(SETUPS) / 4)) | classgen -q --swap -o "$$scratch/setups"
	for round in $$(seq $(ROUNDS)); do
		for side in ours=2 peer=1; do
			timed simmatch-threads $${side%=*} $$(($(SETUPS) / 4 * 2)) simmatch -q -j $${side#*=} "$$scratch/setups"
			timed cnntrain-threads $${side%=*} $$samples $(TRAIN) -j $${side#*=} $<
		done
	done

$(patsubst %,$(OUT)/%.table.tsv,network search rank): $(OUT)/%.table.tsv: $(HERE)/races.tsv $(foreach set,$(SETS),$(OUT)/%.$(set).race.tsv)
	$(TABLE) $(HERE)/ratios.awk $^

$(OUT)/threads.table.tsv: $(HERE)/races.tsv $(OUT)/threads.race.tsv
	$(TABLE) $(HERE)/ratios.awk sides='two threads,one thread' $^

$(OUT)/match.table.tsv:
	$(TIMING)
	count=$(call sized,500,2)
	instructions levelgen -q -j 1 -n $$count -o "$$scratch/levels" >"$$scratch/counts"
	instructions classgen -q -j 1 --swap "$$scratch/levels" -o "$$scratch/setups" >>"$$scratch/counts"
	instructions simmatch -q -j 1 "$$scratch/setups" -o /dev/null >>"$$scratch/counts"
	awk -v matches=$$((2 * count)) -f $(HERE)/instructions.awk "$$scratch/counts"

$(OUT)/plays.tsv:
	levelgen -q -g platformer -n $(call sized,200,2) | simmatch -q --player astar,rules,skilled,novice

# The platformer has 24 ticks a second.
$(OUT)/engine.table.tsv: $(OUT)/plays.tsv
	$(TIMING)
	for copy in $$(seq 10); do cat $<; done >"$$scratch/plays"
	ticks=$$(reccat --columns duration "$$scratch/plays" | awk 'NR > 1 { sum += $$1 } END { printf "%.0f", 24 * sum }')
	for round in $$(seq $(ROUNDS)); do seconds simmatch -q -j 1 --player replay "$$scratch/plays"; done |
		sort -g | sed -n $$((($(ROUNDS) + 2) / 2))p | awk -v ticks=$$ticks '{
			print "ticks\tticks a second\taim\tverdict"
			printf "%d\t%.0f\t10000000\t%s\n", ticks, ticks / $$1, (ticks / $$1 >= 1e7 ? "met" : "missed") }'

$(OUT)/growth.tsv: $(OUT)/cnn.model $(HERE)/timing.sh
	$(HERE)/growth.sh $$(($(SETUPS) / 10)) $<

$(OUT)/growth.table.tsv: $(OUT)/growth.tsv
	$(TABLE) $(HERE)/growth.awk $<

$(OUT)/machine.tsv:
	printf '%s\t%s\n' name value cpu "$$(lscpu | sed -n 's/^Model name: *//p' | head -n 1)" cores $$(nproc) rounds $(ROUNDS) \
		version "$$(reccat --version)" left_out '$(filter $(LEFT_OUT),$(PARTS))' $(MEASURED:%=% 1)
	$(if $(filter network search rank,$(MEASURED)),$(PYTHON) $(PEERS)/versions.py)

$(OUT)/report.html: $(HERE)/report.md $(OUT)/machine.tsv $(MEASURED:%=$(OUT)/%.table.tsv)
	$(REPORT) $<
