#!/usr/bin/env bats
# What the engine follows, and that Coccinelle does the work.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "a fix that applies needs no spatch" {
	fix "$SHIFT"
	mkdir bin && printf '#!/bin/sh\nexit 1\n' >bin/spatch && chmod +x bin/spatch
	PATH=$PWD/bin:$PATH ported applied "$SHIFT"
}

@test "drifted context: spatch makes the change, and the saved script does so by itself" {
	fix "$SHIFT"
	drift "$REWORD"
	run -0 "$RB" port --tree tree --save-cocci fix.cocci fix.mbox
	[[ $output == *'by spatch.'* ]]
	grep -q '^ mana_create_queue(...)$' fix.cocci
	spatch --very-quiet --sp-file fix.cocci "tree/$C" | grep -q '^+.*size >> 12;'
	ported regenerated "$SHIFT"
}

@test "nothing is regenerated with a broken spatch" {
	fix "$SHIFT"
	drift "$REWORD"
	mkdir bin && printf '#!/bin/sh\nexit 1\n' >bin/spatch && chmod +x bin/spatch
	PATH=$PWD/bin:$PATH unchanged 2 spatch
}

@test "a spatch that runs out of time is a refusal" {
	fix "$SHIFT"
	drift "$REWORD"
	mkdir bin
	printf '#!/bin/sh\nkill -XCPU $$\n' >bin/spatch
	chmod +x bin/spatch
	PATH=$PWD/bin:$PATH refused 'did not finish'
}

@test "a statement that is wrapped otherwise" {
	fix "$SHIFT"
	drift 's/size >> PAGE_SHIFT/size >>\n\t\t       PAGE_SHIFT/'
	ported regenerated '/size >>$/{N;s/\n.*/ 12;/}'
}

@test "a moved file" {
	fix "$SHIFT"
	mv "tree/$C" "tree/${C%queue.c}main.c"
	ported regenerated "$SHIFT" "${C%queue.c}main.c"
}

@test "a function that is in another file" {
	fix "$DOORBELL"
	sed '3,/^void mana_reset_rx/{/^void mana_reset_rx/!d}' "tree/$C" >"tree/${C%queue.c}rx.c"
	drift '/^void mana_reset_rx/,$d'
	ported regenerated "$DOORBELL" "${C%queue.c}rx.c"
}

@test "a function with another prefix" {
	fix "$SHIFT"
	drift 's/mana_create_queue/mana_ib_create_queue/'
	ported regenerated "$SHIFT"
}

@test "a function with another name, once the reference shows that it is no sibling" {
	fix "$SHIFT"
	drift 's/mana_create_queue/mana_make_ring/'
	refused 'no mana_create_queue'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	grep -q 'size >> 12' "tree/$C"
}

@test "renamed locals, in changed lines and in added ones" {
	fix "$SHIFT;$TAIL"
	drift 's/\bsize\b/bytes/;s/\bqueue\([^_(]\)/wq\1/g'
	ported regenerated 's/bytes >> PAGE_SHIFT/bytes >> 12/;s/^\twq->head = 0;/&\n\twq->tail = 0;/'
}

@test "a renamed callee" {
	fix 's/mana_count(dev, 1)/mana_count(dev, depth)/'
	drift 's/mana_count/mana_account/'
	ported regenerated 's/mana_account(dev, 1)/mana_account(dev, depth)/'
}

@test "a member that is a pointer here" {
	fix 's/created += step;/created += step;\n\tdev->stats.dropped = 0;/'
	drift 's/stats stats;/stats *stats;/' "$H"
	drift 's/stats\./stats->/'
	ported regenerated 's/created += step;/created += step;\n\tdev->stats->dropped = 0;/'
}

@test "code that nests deeper here takes the tree's indentation" {
	fix "$SHIFT"
	drift '/queue->depth = depth/,/mana_count(dev, 1)/s/^/\t/;s/^\t\/\* The device.*/\tif (depth) {/;s/^\t*mana_count(dev, 1);/&\n\t}/'
	ported regenerated "$SHIFT"
}

@test "a new error label" {
	fix "$UNMAP"
	drift 's/mana_count(dev, 1);/&\n\tmana_flush(dev);/;s/^\treturn 0;/\tmana_flush(dev);\n&/'
	ported regenerated "$UNMAP"
	[[ $output != *'structural merge'* ]]
}

@test "comments, macros and Makefiles go by the structural merge" {
	change upstream 's/DEPTH 256/DEPTH 128/' "$H"
	change upstream 's/^mana_ib-y += main.o/&\nmana_ib-y += cq.o/' "${C%queue.c}Makefile"
	fix 's/counts in pages/counts in its own pages/'
	drift 's/^struct mana_stats {/#define MANA_MIN_DEPTH 1\n\n&/' "$H"
	drift 's/queue.o/queue.o mr.o/' "${C%queue.c}Makefile"
	drift 's/PAGE_SHIFT/12/'
	run -0 "$RB" port --tree tree --apply fix.mbox
	[ "$(grep -c 'by structural merge' <<<"$output")" = 3 ]
	grep -q 'DEPTH 128' "tree/$H"
	grep -q 'its own pages' "tree/$C"
	grep -A1 main.o "tree/${C%queue.c}Makefile" | grep -q cq.o
}

@test "a symbol namespace is spelled as this kernel wants it" {
	fix 's/^void mana_reset_tx/EXPORT_SYMBOL_NS(mana_create_queue, "NET_MANA");\n\n&/'
	ported regenerated 's/^void mana_reset_tx/EXPORT_SYMBOL_NS(mana_create_queue, NET_MANA);\n\n&/'
}

@test "a typed allocator becomes the plain one" {
	earlier 's/kzalloc(size, GFP_KERNEL)/kzalloc_obj(*queue)/'
	fix 's/kzalloc_obj(\*queue)/kzalloc_obj(*dev)/'
	drift 's/kzalloc(size,/kzalloc(sizeof(*queue),/'
	ported regenerated 's/sizeof(\*queue)/sizeof(*dev)/'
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

@test "a refusal's draft is taken only once all its rules match" {
	fix "$SHIFT;$DOORBELL"
	drift 's/size >> PAGE_SHIFT/(size + 1) >> PAGE_SHIFT/'
	refused 'no place' --save-cocci draft.cocci
	refused 'matches nothing' --cocci draft.cocci
	sed -i 's/= size >>/= (size + 1) >>/' draft.cocci
	"$RB" port --tree tree --cocci draft.cocci --apply fix.mbox
	grep -q '(size + 1) >> 12' "tree/$C"
	grep -q 'depth - 1' "tree/$C"
}

@test "a script that could run code is not run" {
	fix "$SHIFT"
	for script in '@initialize:python@\n@@\nopen("ran", "w")' '@script /**/ :ocaml@\n@@' \
		'// @\n#include "other.cocci"' '#spatch --help'; do
		printf '%b\n' "$script" >bad.cocci
		unchanged 2 'Only plain SmPL' --cocci bad.cocci
	done
}

@test "a new comment with one neighbour" {
	fix 's/^\tqueue->head = 0;/\t\/* Start over. *\/\n&/'
	drift 's/PAGE_SHIFT/12/'
	ported regenerated 's/^\tqueue->head = 0;/\t\/* Start over. *\/\n&/'
}
