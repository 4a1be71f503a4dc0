# Asks every probe, with kbuild's own command line but not through kbuild, and
# with one precompiled header that holds what all of them include.

dir := $(RB_PROBES)
names := $(sort $(basename $(notdir $(wildcard compat/probes/*.c))))
probe = $(CURDIR)/compat/probes/$1.c
cc := sh $(dir)/cc -idirafter $(dir)/absent

# A header that does not precompile only costs time: the probes include what they need.
ask = $(cc) $$([ -e $(dir)/all.h.gch ] && echo -include $(dir)/all.h) -fsyntax-only

.DELETE_ON_ERROR:

# Controls are compiled together, and one by one only to find out which is broken.
$(dir)/answers: $(names:%=$(dir)/%.asked)
	cat $^ >$@.new
	sed -n 's|\(.*\)=no|#include "$(call probe,\1)"|p' $@.new >$(dir)/controls.c
	$(ask) -DCONTROL $(dir)/controls.c >$(dir)/controls.log 2>&1 || \
	for name in `sed -n 's/=no//p' $@.new`; do \
		$(ask) -DCONTROL $(call probe,$$name) >>$(dir)/$$name.log 2>&1 || \
			sed -i "s/^$$name=no/$$name=broken/" $@.new; \
	done
	mv $@.new $@
	rm -f $(dir)/all.h.gch

# A compiler that was killed has not said no.
$(dir)/%.asked: $(dir)/all.h
	if $(ask) $(call probe,$*) >$(dir)/$*.log 2>&1; then answer=yes; \
	elif grep -q '^[^ ]*:[0-9]*:[0-9]*: .*error: ' $(dir)/$*.log; then answer=no; \
	else answer=broken; fi; \
	echo $*=$$answer >$@.new && mv $@.new $@

$(dir)/all.h: $(dir)/inputs $(dir)/cc $(dir)/cc-version
	printf '  %-7s %s\n' PROBE '$(words $(names)) questions to the headers'
	rm -rf $(dir)/absent $@.gch
	for h in `grep -v '^#' compat/optional-headers`; do \
		mkdir -p $(dir)/absent/$${h%/*} && : >$(dir)/absent/$$h || exit; done
	{ grep -h '^#include <' compat/probes/probe.h; grep -h '^#include <' compat/probes/*.c | sort -u; \
		cat src/pch-end.h; } >$@.new
	grep -q clang $(dir)/cc-version || \
		$(cc) -x c-header $@.new -o $@.gch >$(dir)/all.log 2>&1 || rm -f $@.gch
	mv $@.new $@
