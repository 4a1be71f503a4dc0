# The rdma-backport command, and the unit tests that link against its parts.

TOOL := build/rdma-backport
TOOL_SRCS := $(sort $(shell find tool -name '*.c'))
TOOL_OBJS := $(TOOL_SRCS:%.c=build/%.o)
UNIT_TESTS := $(patsubst %.c,build/%,$(wildcard tests/*/test-*.c))

# CC is the kernel's compiler, which may be a cross compiler.
HOSTCC ?= cc
TOOL_CFLAGS ?= -O2 -g
TOOL_LDFLAGS ?=
TOOL_PKGS := gio-2.0 libarchive libkmod
# The GLIB_VERSION macros turn any call that EL7's GLib lacks into a warning.
TOOL_CPPFLAGS = -std=gnu11 -D_GNU_SOURCE -Itool -Ibuild/tool -DRB_VERSION='"$(RB_VERSION)"' \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56 \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(TOOL_PKGS)))
TOOL_LIBS = $(shell pkg-config --libs $(TOOL_PKGS)) -ldl

.PHONY: tool
tool: $(TOOL) ## build/rdma-backport

$(TOOL): $(TOOL_OBJS)
	$(Q)$(HOSTCC) $(TOOL_CFLAGS) $(TOOL_LDFLAGS) -o $@ $^ $(TOOL_LIBS)

$(UNIT_TESTS): %: %.o $(filter-out build/tool/main.o,$(TOOL_OBJS))
	$(Q)$(HOSTCC) $(TOOL_CFLAGS) $(TOOL_LDFLAGS) -o $@ $^ $(TOOL_LIBS)

$(TOOL_OBJS) $(UNIT_TESTS:=.o): build/%.o: %.c VERSION
	@echo '  CC      $<'
	@mkdir -p $(@D)
	$(Q)$(HOSTCC) $(TOOL_CPPFLAGS) -Wall -Wextra $(TOOL_CFLAGS) -MMD -MP -c -o $@ $<

# The rules for kernel-wide changes are compiled in, each file as one string.
build/tool/adapt/kind-idioms.o: build/tool/idioms.inc
build/tool/idioms.inc: $(sort $(wildcard backports/idioms/*.cocci)) backports/idioms
	@mkdir -p $(@D)
	$(Q)sed -s -e 's/[\\"]/\\&/g' -e 's/.*/"&\\n"/' -e '$$s/$$/,/' $(filter %.cocci,$^) >$@

-include $(TOOL_OBJS:.o=.d) $(UNIT_TESTS:=.d)
