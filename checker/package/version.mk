# What `pitchcheck --version` prints is a file beside it, so a new commit alone rebuilds nothing.

version := $(shell checker/package/version.sh)
version_file := $(BUILD)/share/version

ifneq ($(version),$(shell cat $(version_file) 2>/dev/null))
.PHONY: $(version_file)
endif

# A checker that is already built must still run from a read-only folder.
$(version_file):
	@{ mkdir -p $(@D) && rm -f $@ && echo '$(version)' >$@; } 2>/dev/null || true

$(PITCHCHECK): | $(version_file)

# The dates of an archive's files say nothing of what has changed, but its version does.
ifneq ($(wildcard .edition/version),)
$(BUILD)/packages $(call objects,*/*.c */*/*.c) $(SHARED_FILES) $(book_pages) $(book_assets) \
    $(wildcard $(BUILD)/share/*.*): $(version_file)
endif
