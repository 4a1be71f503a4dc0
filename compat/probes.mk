# Asks every probe, with kbuild's own command line but not through kbuild, and
# with one precompiled header that holds what all of them include.

dir := $(RB_PROBES)
sources := $(sort $(wildcard compat/probes/*.c))
answers := $(sources:compat/probes/%.c=$(dir)/%.answer)
cc := sh $(dir)/cc -idirafter $(dir)/absent

# A header that does not precompile only costs time: the probes include what they need.
pch = $$([ -e $(dir)/all.h.gch ] && echo -include $(dir)/all.h)
ask = $(cc) $(pch) -fsyntax-only $(CURDIR)/$<

.DELETE_ON_ERROR:

$(dir)/answers: $(answers)
	cat $^ >$@
	rm -f $(dir)/all.h.gch

$(dir)/%.answer: compat/probes/%.c $(dir)/all.h
	if $(ask) >$(dir)/$*.log 2>&1; then answer=yes; \
	elif $(ask) -DCONTROL >>$(dir)/$*.log 2>&1; then answer=no; \
	else answer=broken; fi; \
	echo $*=$$answer >$@.new && mv $@.new $@

$(dir)/all.h: $(dir)/inputs $(dir)/cc $(dir)/cc-version
	printf '  %-7s %s\n' PROBE '$(words $(sources)) questions to the headers'
	rm -rf $(dir)/absent $@.gch
	for h in `grep -v '^#' compat/optional-headers`; do \
		mkdir -p $(dir)/absent/$${h%/*} && : >$(dir)/absent/$$h || exit; done
	{ grep -h '^#include <' compat/probes/probe.h; grep -h '^#include <' $(sources) | sort -u; \
		cat src/pch-end.h; } >$@.new
	grep -q clang $(dir)/cc-version || \
		$(cc) -x c-header $@.new -o $@.gch >$(dir)/all.log 2>&1 || rm -f $@.gch
	mv $@.new $@
