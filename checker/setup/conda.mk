# conda's compilers are made for building conda's packages, and the checker is built on the system's.

# Activating them sets BUILD to the name of a platform. Here it means a folder.
ifneq ($(and $(filter environment,$(origin BUILD)),$(findstring -conda,$(BUILD)),$(CONDA_PREFIX)),)
BUILD := build
endif

# They look for headers and libraries under a root of their own, and so miss the system's. Their
# options go with them, and -B has the system's compiler take the system's linker.
on_path = $(firstword $(wildcard $(if $(findstring /,$1),$1,$(addsuffix /$1,$(subst :, ,$(PATH))))))
ifneq ($(wildcard $(foreach word,$(CC),$(addsuffix ../*conda*/sysroot,$(dir $(call on_path,$(word)))))),)
CC := /usr/bin/cc -B/usr/bin
undefine CFLAGS
undefine CPPFLAGS
undefine LDFLAGS
endif
