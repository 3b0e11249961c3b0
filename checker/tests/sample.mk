# SAMPLE=5 makes a target check one in five of its tests or files, and SAMPLE_SEED says which. For
# the tests that Criterion runs, see sample.h. Only make's command line sets them, so that nothing
# in the environment can thin out `make test`.

export SAMPLE = 1
export SAMPLE_SEED = 0

# $(call sample,WORDS)
sample = $(shell printf '%s\n' $1 | awk '(NR + $(SAMPLE_SEED)) % $(SAMPLE) == 0')
