# One report on any study of "which of these two?": OBJECTS=plays.csv ANSWERS=answers.csv, or a simulated one.
#
#     ANSWERS, OBJECTS, KEY   what rankjoin reads; RANKJOIN='rankjoin --questions q.csv' adds options
#     UTILITY                 with OBJECTS and no ANSWERS: what simulated raters like, as for ranksim
#     BY, PERMUTE_BY          columns, as for rankcorr; BY is `group` where the answers have one
#     FOLDS, KEEP, SELECT     as for ranksvm; SELECT='--select forward --stop-at 5' replaces the usual search
#     SEEDS                   each deals the folds anew; there are three unless given
include $(dir $(lastword $(MAKEFILE_LIST)))../common/pipeline.mk

RANKSIM ?= ranksim
RANKJOIN ?= rankjoin
RANKCORR ?= rankcorr
RANKSCALE ?= rankscale
RANKSVM ?= ranksvm
RANKNET ?= ranknet
FOLDS ?= 3
COIN_FLIPS ?= $(call sized,10,2)
POWER_STUDIES ?= $(call sized,200,4)
CHECK_STUDIES ?= $(call sized,400,2)

ifeq ($(ANSWERS)$(OBJECTS),)
UTILITY ?= f1=0.8 f2=-0.5 f3^2=-0.6
CHECKS := $(foreach check,coins planted false-alarms coverage,$(OUT)/check-$(check).tsv)
else ifeq ($(ANSWERS)$(UTILITY),)
$(error give ANSWERS, or a UTILITY for simulated raters, as in UTILITY='width=0.5 enemies=-0.3')
endif

option = $(if $2,--$1 $(call quote,$2))
objects := $(if $(OBJECTS)$(ANSWERS),$(OBJECTS),$(OUT)/objects.tsv)
answers := $(or $(ANSWERS),$(OUT)/answers.tsv)
ranks := $(OUT)/ranks.tsv
study := $(ranks) $(OUT)/plan.tsv

# What a recipe can do depends on what the study has, which plan.tsv says.
lookup = $$(awk -F'\t' '$$1 == "$2" { print $$2 }' $(OUT)/$1.tsv)
planned = $(call lookup,plan,$1)
only_with = [[ $(call planned,$1) != 0 ]] || exit 0
first := $(OUT)/selection-$(SEED).tsv
only_modelled = [[ -s $(first) ]] || exit 0
sample = $(call planned,sample)
search = $(or $(SELECT),$(call planned,select)) $(call option,keep,$(KEEP))
svm = $(HERE)/if-enough.sh $(RANKSVM) -q --folds $(FOLDS) $(sample)
deals := $(or $(GIVEN_SEEDS),$(shell seq $(SEED) $$(($(SEED) + $(call sized,2,0)))))
seeded = $(foreach seed,$(deals),$(OUT)/$1-$(seed).tsv)
figures := $(foreach name,shares ranking correlations selection learners learning power,$(OUT)/$(name).svg)

all: $(OUT)/report.html

$(OUT)/objects.tsv:
	$(RANKSIM) -s $(SEED) --make-objects $(call sized,64,24) --width $(call sized,18,5)
$(OUT)/answers.tsv: $(HERE)/groups.tsv $(if $(OBJECTS),,$(objects))
	$(RANKSIM) -s $(SEED) -n $(call sized,1605,300) --groups $< --utility $(call quote,$(UTILITY)) \
		$(call option,key,$(KEY)) $(call quote,$(objects))
$(ranks): $(if $(ANSWERS),,$(answers))
	$(RANKJOIN) $(call option,objects,$(objects)) $(call option,key,$(KEY)) $(call quote,$(answers))
$(OUT)/plan.tsv: $(HERE)/plan.awk $(ranks)
	BY=$(call quote,$(BY)) $(TABLE) $^

# The answers, and the objects' own ranking.
$(OUT)/shares.tsv: $(HERE)/shares.awk $(study)
	$(call only_with,choices)
	BY=$(call planned,by) $(TABLE) $< $(ranks)
$(OUT)/agreement.tsv: $(study)
	$(RANKSCALE) -q -s $(SEED) --agreement $<
$(OUT)/ranking.tsv: $(study)
	$(RANKSCALE) -q -s $(SEED) $<
$(OUT)/ranking-shown.tsv: $(HERE)/ranking.awk $(OUT)/ranking.tsv
	$(TABLE) $^

# Each feature alone.
$(OUT)/correlations.tsv: $(study)
	$(call only_with,features)
	$(RANKCORR) -q -s $(SEED) $(call option,permute-by,$(PERMUTE_BY)) $<
$(OUT)/correlations-by.tsv: $(study)
	$(call only_with,features)
	$(call only_with,groups)
	$(RANKCORR) -q -s $(SEED) $(call option,permute-by,$(PERMUTE_BY)) --by "$(call planned,by)" $<
$(OUT)/correlations-shown.tsv: $(OUT)/correlations.tsv $(OUT)/plan.tsv
	$(call only_with,features)
	reccat --columns feature,c,p_objects,q_objects,p,n $< |
		{ read -r header; echo "$$header"; awk -F'\t' '$$2 != ""' | sort -s -t$$'\t' -k3,3g -k5,5g | sed -n 1,20p; }

# Models. A small study may have too few pairs for some folds, or for any; the report then says so.
$(OUT)/selection-%.tsv: $(study)
	$(call only_with,features)
	$(svm) -s $* $(search) --nested $<
$(OUT)/objects-unseen-%.tsv: $(study) $(first)
	$(only_modelled)
	$(svm) -s $* $(search) --nested --fold-by object $<
$(OUT)/raters-unseen-%.tsv: $(study) $(first)
	$(only_modelled)
	$(call only_with,raters)
	$(svm) -s $* $(search) --nested --fold-by rater $<
$(OUT)/forward-%.tsv: $(study) $(first)
	$(only_modelled)
	$(if $(SELECT),exit 0,$(call only_with,backward))
	$(svm) -s $* --select forward $(call option,keep,$(KEEP)) --nested $<
$(OUT)/coins.tsv: $(HERE)/flip.awk $(study) $(first)
	$(only_modelled)
	for run in $$(seq $(COIN_FLIPS)); do
		awk -v seed=$(SEED)$$run -f $< $(ranks) | $(svm) -s $$run $(search) --nested
	done | awk 'NR == 1 || !/^step/'
$(OUT)/best.model: $(study) $(first)
	$(only_modelled)
	$(HERE)/if-enough.sh $(RANKSVM) -q -s $(SEED) $(sample) $(search) $<
$(OUT)/steps.tsv: $(first)
	$(only_modelled)
	reccat --columns step,count,changed,accuracy,se,ties $<
$(OUT)/learners-%.tsv: $(HERE)/learners.sh $(study) $(first)
	$(only_modelled)
	RANKSVM=$(call quote,$(RANKSVM)) RANKNET=$(call quote,$(RANKNET)) $< -q -s $* --folds $(FOLDS) $(sample) $(ranks)
$(OUT)/learners.tsv: $(HERE)/learners.awk $(call seeded,learners)
	$(only_modelled)
	$(TABLE) $^
$(OUT)/accuracy.tsv: $(HERE)/accuracy.awk $(foreach name,selection forward raters-unseen objects-unseen,$(call seeded,$(name))) $(OUT)/coins.tsv
	$(only_modelled)
	$(TABLE) $^

# How many answers?
$(OUT)/learning.tsv: $(HERE)/learning.sh $(study) $(first)
	$(only_modelled)
	$< $(SEED) $(call sized,10,2) $(call planned,learned_pairs) $(RANKSVM) -q --folds $(FOLDS) $(ranks)
$(OUT)/power.tsv: $(HERE)/power.sh $(OUT)/plan.tsv
	$< $(SEED) $(POWER_STUDIES) $(call planned,objects) $(call planned,tie_share)

$(OUT)/check-%.tsv: $(HERE)/check.sh
	$< $* $(SEED) $(CHECK_STUDIES)
$(OUT)/check-planted.tsv: $(HERE)/check.sh
	$< planted $(SEED) $(call sized,100,2)
$(OUT)/checks.tsv: $(CHECKS)
	$(if $^,reccat $^,true)

$(OUT)/values.tsv: $(HERE)/values.awk $(foreach name,plan agreement ranking correlations accuracy selection-$(SEED) forward-$(SEED) learners power checks,$(OUT)/$(name).tsv)
	printf '%s\t%s\n' name value answers_file $(call quote,$(or $(ANSWERS),ranksim)) folds $(FOLDS) \
		seeds $(words $(deals)) coin_flips $(COIN_FLIPS) power_studies $(POWER_STUDIES) \
		utility $(call quote,$(if $(ANSWERS),,$(UTILITY)))
	$(TABLE) $^

$(OUT)/shares.svg: $(OUT)/shares.tsv
$(OUT)/ranking.svg: $(OUT)/ranking-shown.tsv
$(OUT)/correlations.svg: $(OUT)/correlations-shown.tsv
$(OUT)/selection.svg: $(first) $(OUT)/forward-$(SEED).tsv
$(OUT)/learners.svg: $(OUT)/learners.tsv
$(OUT)/learning.svg: $(OUT)/learning.tsv
$(OUT)/power.svg: $(OUT)/power.tsv
$(figures): $(OUT)/%.svg: $(HERE)/%.gp $(OUT)/values.tsv
	[[ $$(wc -l <$(word 3,$^)) -gt 1 ]] || exit 0
	$(PLOT) $< "$(call lookup,values,stamp)" $(wordlist 3,9,$^) $(call lookup,values,$*_marks)

$(OUT)/report.html: $(HERE)/report.md $(figures) $(OUT)/correlations-by.tsv $(OUT)/steps.tsv $(OUT)/best.model
	$(REPORT) $<
