# All that an exercise's folder needs: the learner's commands, with the checker built first.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := start

BUILD ?= build
include ../../checker/setup/conda.mk
PITCHCHECK := $(if $(filter /%,$(BUILD)),,../../)$(BUILD)/pitchcheck

# A make of its own, which builds in parallel and sees none of the learner's variables as its own.
.PHONY: checker help
checker:
	@MAKELEVEL= MAKEFLAGS= $(MAKE_COMMAND) -rs -C ../.. checker BUILD=$(BUILD)

help:
	@../../checker/cli/help.sh ../../checker/commands.mk

include ../../checker/commands.mk

# A lesson gives a path from the top of the course, and it works here too.
override FILE := $(if $(filter lessons/% exercises/%,$(firstword $(FILE))),../../)$(FILE)
