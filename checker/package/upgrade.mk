# Brings a copy up to date after `git pull`, or after an archive was unpacked over it. Only an
# archive has the folder .edition.

# This comes before any other makefile looks for sources.
ifneq ($(word 2,$(wildcard .edition/*.files)),)
$(shell [ ! -w .edition ] || { checker/package/leftovers.sh && checker/package/starters.sh; })
endif

# If a starter cannot be written, as on a full disk, the learner's command still runs.
.PHONY: starters
checker: starters
starters:
	@checker/package/starters.sh || true
