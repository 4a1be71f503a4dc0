#!/usr/bin/env bats
# Saved semantic patches, and those that users give.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

# The saved script, run by spatch alone, gives the statements of the port.
stock_spatch_agrees()
{
	cp -r tree stock
	"$RB" port --tree tree --save-cocci fix.cocci --apply fix.mbox
	spatch --very-quiet --sp-file fix.cocci --in-place "stock/$C" "stock/$H"
	for file in "$C" "$H"; do
		diff <(tokens "tree/$file") <(tokens "stock/$file")
	done
}

@test "a merged port as a script for stock spatch" {
	fix "$SHIFT;$UNMAP;$DOORBELL"
	drift "$REWORD"
	stock_spatch_agrees
	grep -q '^ mana_create_queue(...)$' fix.cocci
}

@test "an adapted port as a script: the rules that respell have metavariables" {
	fix 's/created += step;/created += step;\n\tdev->stats.dropped = 0;/'
	drift 's/stats stats;/stats *stats;/' "$H"
	drift 's/stats\./stats->/'
	stock_spatch_agrees
	grep -q '^expression E;' fix.cocci
}

@test "a new function, member and constant as a script" {
	change upstream 's/^\tu32 tail;/&\n\tu32 pages;/;s/^#define MANA_MAX_DEPTH.*/&\n#define MANA_SHIFT 12/' "$H"
	fix 's/^int mana_create_queue/static u32 mana_pages(u32 size)\n{\n\treturn size >> MANA_SHIFT;\n}\n\n&/;s/^\tqueue->head = 0;/&\n\tqueue->pages = mana_pages(size);/'
	drift "$REWORD"
	stock_spatch_agrees
}

@test "twins under #ifdef as a script" {
	fix "$DOORBELL"
	twin_under_ifdef
	stock_spatch_agrees
}

@test "a rule that makes another change is not saved" {
	fix "$SHIFT"
	drift "$REWORD"
	fake_spatch "$(command -v spatch)"' "$@" && find . -name "*.c" -exec sed -i "s/>> 12/>> 13/" {} +'
	run -0 "$RB" port --tree tree --save-cocci fix.cocci fix.mbox
	[[ $output == *'SmPL cannot say'* ]]
	run -1 grep '^@hunk' fix.cocci
}

@test "the script can be passed back, as it is or edited" {
	change upstream 's/DEPTH 256/DEPTH 128/' "$H"
	fix "$SHIFT;$UNMAP"
	drift "$REWORD"
	"$RB" port --tree tree --output first.mbox fix.mbox
	"$RB" port --tree tree --cocci first.mbox.cocci --output second.mbox fix.mbox
	diff <(sed -n '/^diff/,$p' first.mbox) <(sed -n '/^diff/,$p' second.mbox)
	sed -i 's/size >> 12/size >> 13/' first.mbox.cocci
	"$RB" port --tree tree --cocci first.mbox.cocci --apply fix.mbox
	grep -q 'size >> 13' "tree/$C"
	grep -q '^unmap:' "tree/$C"
	grep -q 'DEPTH 128' "tree/$H"
}

@test "--cocci keeps comments and layout" {
	local new='s/^\tqueue->head = 0;/&\n\n\t\/* Tell it. *\/\n\tmana_ring_doorbell(dev,\n\t\t\t   depth);/'

	fix "$new"
	drift "$REWORD"
	cp -r tree expected && change expected "$new"
	"$RB" port --tree tree --save-cocci fix.cocci fix.mbox
	"$RB" port --tree tree --cocci fix.cocci --apply fix.mbox
	diff -ru expected tree
}

@test "a refusal's draft is taken only once all its rules match" {
	fix "$SHIFT;$DOORBELL"
	drift "$CLASH"
	refused 'no place' --save-cocci draft.cocci
	refused 'matches nothing' --cocci draft.cocci
	sed -i 's/>> PAGE_SHIFT/>> 13/' draft.cocci
	"$RB" port --tree tree --cocci draft.cocci --apply fix.mbox
	grep -q 'size >> 12' "tree/$C"
	grep -q 'depth - 1' "tree/$C"
}

@test "code that spatch cannot parse, and a rule might match, is a refusal" {
	fix "$SHIFT"
	drift '/^void mana_reset_rx/,$s/^\tmutex_lock.*/&\n\tif else ( );/'
	printf '@@\nexpression D;\n@@\n-mana_ring_doorbell(D, ...);\n+mana_flush(D);\n' >own.cocci
	refused 'cannot parse' --cocci own.cocci
}

@test "a script that could run code is not run" {
	fix "$SHIFT"
	for script in '@initialize:python@\n@@\nopen("ran", "w")' '@script /**/ :ocaml@\n@@' \
		'// @\n#include "other.cocci"' '#spatch --help'; do
		printf '%b\n' "$script" >bad.cocci
		unchanged 2 'Only plain SmPL' --cocci bad.cocci
	done
}
