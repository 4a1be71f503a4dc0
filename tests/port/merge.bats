#!/usr/bin/env bats
# Drift that needs no adapting: where a change goes, and where it must not.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "a fix that applies, and one whose context has drifted, start no spatch" {
	fix "$SHIFT"
	fake_spatch 'touch "$BATS_TEST_TMPDIR/started"'
	run -0 "$RB" port --tree tree fix.mbox
	drift "$REWORD"
	ported regenerated "$SHIFT"
	[[ $output == *'merged by statement.'* ]]
	[ ! -e started ]
}

@test "both sides changed other words of one statement" {
	fix 's/mana_count(dev, 1)/mana_count(dev, depth)/;s/kzalloc(size, GFP_KERNEL)/kzalloc(size, GFP_ATOMIC)/'
	drift '/^#define GFP_KERNEL/a #define GFP_ATOMIC 1' include/linux/kernel.h
	drift 's/kzalloc(size,/kzalloc(size + 64,/'
	ported regenerated 's/mana_count(dev, 1)/mana_count(dev, depth)/;s/GFP_KERNEL/GFP_ATOMIC/'
	[[ $output == *'merged by word.'* ]]
}

@test "both sides changed the same word" {
	fix "$SHIFT"
	drift "$CLASH"
	refused 'changed the same statement'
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

@test "a function with an unrelated name, once history shows that it is no sibling" {
	fix "$SHIFT"
	drift 's/mana_create_queue/make_ring/'
	refused 'no mana_create_queue'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	grep -q 'size >> 12' "tree/$C"
}

@test "a hunk whose heading names the function above, as older versions of git write it" {
	earlier 's/^int mana_create_queue/int\nmana_create_queue/'
	cp "upstream/$C" "tree/$C"
	fix "$SHIFT"
	sed -i '/^index /d;s/^\(@@ .* @@\) .*/\1 static void mana_count(struct mana_dev *dev, u32 step)/' fix.mbox
	ported applied "$SHIFT"
}

@test "what a macro defines for another argument is no renamed function" {
	earlier 's/^void mana_reset_tx(/void MANA_HANDLER(DMABUF)(/;/^void mana_reset_rx/,$d'
	fix 's/^\t\tqueue->head = 0;/&\n\t\tmana_flush(dev);/'
	sed 's/(DMABUF)/(MEMORY)/' "upstream/$C" >"tree/$C"
	refused 'no place'
}

@test "a new test of a result that another function gives here" {
	earlier 's/^\tmana_count(dev, 1);/\terr = mana_queue_index(dev, queue);\n&/'
	fix 's/^\terr = mana_queue_index.*/&\n\tif (err < 0)\n\t\tgoto free_ring;/'
	drift 's/^\tmana_count(dev, 1);/\terr = mana_arm_queue(dev, queue);\n&/'
	refused 'comes from another function'
}

@test "a removed call that goes through a member here" {
	earlier 's/^\tmana_count(dev, 1);/&\n\tmana_done(queue);/'
	fix '/mana_done/d'
	drift 's/^\tmana_count(dev, 1);/&\n\tqueue->mana_done(queue);/'
	ported regenerated '/mana_done/d'
}

@test "a new last member, where the tree's last one is another" {
	earlier 's/^\tu32 tail;/&\n\tvoid *pool;/' "$H"
	fix 's/^\tvoid \*pool;/&\n\tu32 pages;/' "$H"
	drift 's/^\tu32 tail;/&\n\tstruct mutex lock;/' "$H"
	refused 'two plausible places'
}

@test "a line is not added to the comment of another function" {
	local doc='s/^void mana_reset_tx/\/**\n * mana_reset_tx - start the sending side over\n * @dev: the device that has it\n * @queue: what is to be reset\n *\/\n&/'

	earlier "$doc"
	fix 's/^ \* @dev: .*/ * Context: may sleep\n&/'
	drift "$doc"
	drift 's/ mana_reset_tx - .*/ mana_other - something else/'
	refused 'no place'
}

@test "code that two functions have shows neither to be a renamed one" {
	earlier 's/^void mana_reset_rx/void mana_reset_all/;/^void mana_reset_all/,$s/queue->tail = 0/queue->tail = 1/'
	fix '/^void mana_reset_all/,$s/queue->depth)/queue->depth - 1)/'
	drift 's/^void mana_reset_rx/void mana_reset_one/;/^void mana_reset_one/,$s/queue->tail = 0/queue->tail = 1/'
	refused 'no mana_reset_all'
}

@test "the opposite of a function is not that function" {
	earlier 's/mana_create_queue/mana_destroy_queue/'
	fix "$SHIFT"
	refused 'no mana_destroy_queue'
}

@test "a variant of a function is not that function" {
	earlier 's/mana_create_queue/mana_create_queue_xdp/'
	fix "$SHIFT"
	refused 'no mana_create_queue_xdp'
}

@test "any driver works" {
	local other=drivers/net/ethernet/acme/queue.c dir

	for dir in tree upstream; do
		mkdir -p "$dir/${other%/*}" && mv "$dir/$C" "$dir/$other"
	done
	commit 'Move it'
	fix "$SHIFT" $other
	mv tree/$other "tree/${other%queue.c}main.c"
	ported regenerated "$SHIFT" "${other%queue.c}main.c"
}

@test "whole files from the tree's own history tell two like places apart" {
	local twice='/^void mana_reset_rx/,${/ports > 1/,/^\t}/H;/^\t}/{G;s/\n\n/\n/}}'
	local second='/^void mana_reset_rx/,${/^\t}/,/dropped/s/queue->depth)/queue->depth - 1)/}'

	earlier "$twice"
	fix "$second"
	git -C upstream format-patch -1 -U1 --stdout >fix.mbox
	drift "$twice"
	drift '/^void mana_reset_rx/,$s/queue->tail = 0/queue->tail = 1/'
	refused 'two plausible places'
	git -C tree init -q && git -C tree fetch -q ../upstream
	change tree '$a /* Moved on. */'
	cp -r tree want && change want "$second"
	run -0 "$RB" port --tree tree --apply fix.mbox
	diff "want/$C" "tree/$C"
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
}

@test "comments, macros and Makefiles" {
	change upstream 's/DEPTH 256/DEPTH 128/' "$H"
	change upstream 's/^mana_ib-y += main.o/&\nmana_ib-y += cq.o/' "${C%queue.c}Makefile"
	fix 's/counts in pages/counts in its own pages/'
	drift 's/^struct mana_stats {/#define MANA_MIN_DEPTH 1\n\n&/' "$H"
	drift 's/queue.o/queue.o mr.o/' "${C%queue.c}Makefile"
	drift 's/PAGE_SHIFT/12/'
	run -0 "$RB" port --tree tree --apply fix.mbox
	[ "$(grep -c 'merged by statement' <<<"$output")" = 3 ]
	grep -q 'DEPTH 128' "tree/$H"
	grep -q 'its own pages' "tree/$C"
	grep -A1 main.o "tree/${C%queue.c}Makefile" | grep -q cq.o
}

@test "a new comment with one neighbour" {
	fix 's/^\tqueue->head = 0;/\t\/* Start over. *\/\n&/'
	drift 's/PAGE_SHIFT/12/'
	ported regenerated 's/^\tqueue->head = 0;/\t\/* Start over. *\/\n&/'
}

@test "the same lines in another function are left alone" {
	fix "$DOORBELL"
	drift '/^void mana_reset_rx/,$s/dropped = 0/dropped = 1/'
	ported regenerated "$DOORBELL"
}

@test "nor do they stand in for a function that is gone, or fixed" {
	fix "$DOORBELL"
	drift "$DOORBELL"
	unchanged 3 'has this fix'
	drift '/^void mana_reset_rx/,$d'
	refused 'no mana_reset_rx'
}

@test "nor does a fix in another function count as present" {
	fix "$DOORBELL"
	drift '/^void mana_reset_tx/,/^}/s/queue->depth)/queue->depth - 1)/'
	ported applied "$DOORBELL"
}

@test "two plausible places: the code is there twice" {
	fix "$DOORBELL"
	drift '/^void mana_reset_rx/,${/ports > 1/,/^\t}/H;/^\t}/{G;s/\n\n/\n/};s/dropped = 0/dropped = 1/}'
	refused 'two plausible places'
}

@test "two plausible places: foreign code between the neighbours" {
	fix "$TAIL"
	drift 's/^\tqueue->head = 0;/&\n\tmana_flush(dev);/'
	refused 'two plausible places'
}

@test "a changed guard" {
	fix "$DOORBELL"
	for guard in 'dev->ports <= 1' 'dev->ports > 1 \&\& dev->flags' 'dev->flags'; do
		drift "/^void mana_reset_rx/,\$s/if (.*) {/if ($guard) {/"
		refused 'guards it differs'
	done
}

@test "a statement that has a guard of its own here" {
	fix 's/^\tmana_count(dev, 1);/\tmana_flush(dev);\n&/'
	drift '/^\tqueue->head = 0/d;s/^\tmana_count(dev, 1);/\tif (depth)\n\t&/'
	refused 'no place'
}

@test "an error check that belongs to another call" {
	fix "$UNMAP"
	drift '/mana_arm_queue/s/.*/\terr = mana_map_ring(dev, queue + 1);/'
	refused 'no place'
}

@test "a callee that the tree has under its own name is no rename" {
	fix 's/kfree(queue->ring)/kfree(queue)/'
	drift 's/kfree/kvfree/'
	refused 'no place'
}

@test "a stub in a header is not the function" {
	fix '$s/^}/\tmana_flush(dev);\n}/'
	drift '/^void mana_reset_rx/,$d'
	drift '$a static inline void mana_reset_rx(struct mana_dev *dev)\n{\n}' "$H"
	mv "tree/$H" "tree/${C%queue.c}mana.h"
	refused 'no place'
}

@test "each twin under #ifdef is accounted for" {
	fix "$DOORBELL"
	twin_under_ifdef
	ported regenerated "$DOORBELL"
	[[ $output == *'The other definition of mana_reset_rx()'* ]]
}

@test "a twin that is a stub needs nothing, and the account says so" {
	fix "$DOORBELL"
	drift 's/^void mana_reset_rx.*/#ifdef CONFIG_MANA_RX\n&/;$a #else\nvoid mana_reset_rx(struct mana_dev *dev, struct mana_queue *queue)\n{\n}\n#endif'
	ported applied "$DOORBELL"
	[[ $output == *'not needed in the second definition'* ]]
}
