# What every pipeline includes. A whole one, whose first line `make -C pipelines` shows:
#
#     # How long matches last on generated levels.
#     include $(dir $(lastword $(MAKEFILE_LIST)))../common/pipeline.mk
#
#     SIMMATCH ?= simmatch
#     COUNT ?= $(call sized,10000,100)
#
#     all: $(OUT)/report.html
#     $(OUT)/matches.tsv:
#     	levelgen -q -n $(COUNT) -s $(SEED) | classgen -q -s $(SEED) | $(SIMMATCH) -s $(SEED)
#     $(OUT)/durations.svg: $(HERE)/durations.gp $(OUT)/matches.tsv
#     	$(PLOT) $^
#     $(OUT)/report.html: $(HERE)/report.md $(OUT)/durations.svg
#     	$(REPORT) $<
#
# For a target under $(OUT)/, what the recipe prints becomes the file, whole or not at all: never write
# to $@ yourself. Folders are made for you. A recipe is one script under `bash -e -o pipefail`.
# It runs again when its text changes, or the content of a prerequisite, of one of our tools, or of
# any file that it names; time stamps play no part. So name a user's file in the recipe, as
# $(call quote,$(LEVEL)), and not as a prerequisite, where a space would break it.
# A second output (`--report $@.tsv`) is fine; what reads it depends on the first.
# Any other target (`serve`, run as `make -C pipelines NAME/serve`) is an ordinary script.
#
# Make runs in the user's folder, with our tools on PATH. The pipeline's own files are in $(HERE).
#
#     OUT, SIZE, SEED, SEEDS    the user's settings; $(call sized,FULL,SMALL) picks by SIZE
#     RUN, JOBS                 RUN (srun) starts each recipe whose target matches a pattern in JOBS
#     $(PLOT) FILE.gp ARG...    gnuplot with style.gp, printing SVG; the arguments are ARG1, ARG2, ...
#     $(TABLE) FILE.awk TSV...  awk with table.awk, which finds columns by name
#     $(REPORT) FILE.md         one HTML page from text, tables and figures: see report.awk

COMMON := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
HERE := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))
NAME := $(notdir $(abspath $(HERE)))
CHECKOUT := $(if $(wildcard $(COMMON)/../../bin/reccat.c),$(abspath $(COMMON)/../..))

sized = $(if $(filter small,$(SIZE)),$2,$1)
quote = '$(subst ','\'',$1)'

SIZE ?= full
SEED ?= $(or $(firstword $(GIVEN_SEEDS)),1)
GIVEN_SEEDS := $(SEEDS)
SEEDS ?= $(SEED)
RUN ?=
JOBS ?= $(filter-out %.svg %.html,$@)

# Results never land among the pipelines themselves.
ifeq ($(abspath $(COMMON)/..),$(CURDIR))
OUT ?= ../build/$(NAME)
else ifeq ($(abspath $(COMMON)/../$(NAME)),$(CURDIR))
OUT ?= ../../build/$(NAME)
endif
OUT ?= build/$(NAME)

ifneq ($(words $(OUT)),1)
$(error OUT is "$(OUT)"; make needs one folder with no space in its name)
endif
ifeq ($(filter full small,$(SIZE)),)
$(error SIZE is "$(SIZE)"; use full or small)
endif
ifneq ($(shell echo $(call quote,$(SEED) $(SEEDS)) | grep -cxE '[0-9]+( +[0-9]+)+ *'),1)
$(error SEED is "$(SEED)" and SEEDS is "$(SEEDS)"; use whole numbers, as in SEEDS='1 2 3')
endif

# Make drops a leading ./ from its targets, so OUT must be spelled the way that it spells them.
override OUT := $(shell folder=$(call quote,$(OUT)); \
	realpath --canonicalize-missing --no-symlinks --relative-base=. -- "$$(echo "$$folder" | sed "s|^~/|$$HOME/|")")
ifeq ($(OUT),.)
override OUT := $(shell basename "$$(pwd -P)" | sed 's|^|../|')
endif

PLOT = gnuplot $(COMMON)/style.gp -c
TABLE = awk -f $(COMMON)/table.awk -f
REPORT = awk -v folder=$(dir $@) -v style=$(COMMON)/report.css -f $(COMMON)/report.awk

export PROXYPLAY_BIN := $(or $(PROXYPLAY_BIN),$(if $(CHECKOUT),$(CHECKOUT)/bin),$(shell command -v reccat | sed 's|/reccat$$||'))
export PATH := $(if $(PROXYPLAY_BIN),$(PROXYPLAY_BIN):)$(PATH)
export LC_ALL := C.UTF-8

# Make offers every recipe to stage.sh, which decides whether it needs to run.
MAKEFLAGS += --always-make --no-builtin-rules
SHELL := $(COMMON)/stage.sh
export STAGE_OUT = $(OUT)
export STAGE_HERE = $(HERE)
export STAGE_TARGET = $@
export STAGE_INPUTS = $^
export STAGE_RUN = $(if $(filter $(JOBS),$@),$(RUN))
.ONESHELL:
.SILENT:
.SECONDARY:
.DELETE_ON_ERROR:

.PHONY: all
all:
	echo '$(NAME): see $(or $(filter %.html,$^),$(OUT))'

# `make -C pipelines NAME/table1.tsv` makes that one file.
FILE_GOALS := $(filter-out $(OUT)/%,$(filter %.tsv %.svg %.html %.rec %.model,$(MAKECMDGOALS)))
.PHONY: $(FILE_GOALS)
$(FILE_GOALS): %: $(OUT)/%
