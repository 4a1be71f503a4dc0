#!/usr/bin/env bats
# Present, not affected, and all that must not be guessed.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "present, also in a context that has moved on" {
	fix "$SHIFT;$TAIL;$UNMAP"
	cp "upstream/$C" "tree/$C"
	unchanged 3 "is at $C:24"
	drift "$REWORD"';s/\bsize\b/bytes/'
	unchanged 3 'has this fix'
}

@test "an added line is not added twice" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev);/'
	drift 's/^\tqueue->depth = depth;/\tmana_flush(dev);\n&/'
	refused 'already'
}

@test "a removal is present" {
	fix '/^\tqueue->head = 0/d'
	drift '/^\tqueue->head = 0/d;'"$REWORD"
	unchanged 3 'gone from'
}

@test "partly present" {
	fix "$SHIFT;$DOORBELL"
	drift "$SHIFT"
	refused 'partly present'
}

@test "partly present, and the rest reworded" {
	fix "$SHIFT;$DOORBELL"
	drift "$DOORBELL;s/size >> PAGE_SHIFT/(size + 1) >> PAGE_SHIFT/"
	refused 'partly present'
}

@test "not affected: the faulty code came later" {
	earlier 's/^\tmana_count(dev, 1);/&\n\tmana_shaper_start(dev->shaper, depth);/'
	fix 's/shaper, depth/shaper, size/'
	unchanged 4 'mana_shaper_start, which the tree does not have'
}

@test "not affected: no such driver" {
	fix "$SHIFT"
	rm -r tree/drivers/infiniband
	unchanged 4 'not in the tree'
}

@test "faulty code in other words is not called absent" {
	earlier 's/size >> PAGE_SHIFT/mana_round(size) >> PAGE_SHIFT/'
	fix 's/>> PAGE_SHIFT/>> 12/'
	refused 'size >> PAGE_SHIFT'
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

@test "a changed error label" {
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\tgoto free_ring;\n&/'
	drift 's/free_ring/out/'
	refused 'free_ring'
	cp "$TOP/tests/port/kernel/$C" "tree/$C"
	drift "$UNMAP"
	fix '/mana_arm_queue/,/^free_ring/s/goto free_ring/return err/'
	refused 'no place'
}

@test "a new return under a lock that only this tree takes" {
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\treturn -EINVAL;\n&/'
	drift 's/^\t\/\* The device.*/\tmutex_lock(\&dev->lock);/;s/^\treturn 0;/\tmutex_unlock(\&dev->lock);\n&/'
	refused 'would still be held'
}

@test "a callee that the tree has under its own name is no rename" {
	fix 's/kfree(queue->ring)/kfree(queue)/'
	drift 's/kfree/kvfree/'
	refused 'no place'
}

@test "names, members and locals that the tree lacks" {
	local use

	for use in 'MANA_PAGE_SHIFT:MANA_PAGE_SHIFT is not declared' 'order:order is not declared' \
		'mana_order(dev):mana_order is not declared' \
		'dev->shift:shift is no member of struct mana_dev' \
		'dev->stats.depth:depth is no member of struct mana_stats' \
		'dev->stats->created:is no pointer here' \
		'mana_map_ring(dev):does not take 1 arguments'; do
		fix "s/size >> .*;/size >> ${use%%:*};/"
		refused "${use#*:}"
		git -C upstream reset -q --hard HEAD^
	done
}

@test "a result that the callee does not give here" {
	fix 's/^\tmana_count(dev, 1);/\terr = mana_count(dev, 1);/'
	refused 'mana_count returns nothing'
}

@test "a local that is not set yet in this tree" {
	earlier 's/^\tint err;/\tint err = 0;/'
	fix 's/return -ENOMEM/return err/'
	refused 'read in mana_create_queue() before it is set'
}

@test "a caller that upstream no longer had" {
	change upstream 's/mana_flush(struct mana_dev \*dev/&, u32 how/' "$H"
	fix "$SHIFT"
	drift '/^void mana_reset_rx/,$s/^\tmutex_unlock.*/&\n\tmana_flush(dev);/'
	refused 'mana_flush is still called the old way'
}

@test "a member that goes away, and is still used here" {
	fix '/u32 flags/d' "$H"
	drift '/^void mana_reset_rx/,$s/ports/flags/'
	refused 'flags goes away, but is still used'
}

@test "a constant is carried over, and its commit named" {
	change upstream 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_BASE 10\n#define MANA_PAGE_SHIFT (MANA_BASE + 2)/' "$H"
	commit 'net: mana: Allow other page sizes'
	fix 's/>> PAGE_SHIFT/>> MANA_PAGE_SHIFT/'
	refused 'With --reference'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	[[ $output == *"$(git -C upstream rev-parse --short=12 HEAD^) (\"net: mana: Allow other page sizes\")"* ]]
	[[ $output == *'not the whole commit'* ]]
	cc -fsyntax-only -Wall -Werror -Itree/include "tree/$C"
}

@test "a reference may be a tarball or a revision" {
	earlier 's/^static void mana_count/static u32 mana_pages(u32 size)\n{\n\treturn size \/ 4096;\n}\n\n&/'
	fix 's/size >> PAGE_SHIFT/mana_pages(size)/'
	git -C upstream archive --prefix=linux/ -o ../linux.tar.gz HEAD
	run -0 "$RB" port --tree tree --reference linux.tar.gz fix.mbox
	[[ $output == *'+static u32 mana_pages'* ]]
	refused 'mana_pages is not declared' --reference upstream@HEAD~2
	run -0 "$RB" port --tree tree --reference upstream@HEAD^ --apply fix.mbox
	cc -fsyntax-only -Wall -Werror -Itree/include "tree/$C"
}

@test "what is the kernel's, or not self-contained, is not carried over" {
	earlier 's/^#define MANA_MAX_DEPTH.*/&\nenum {\n\tMANA_FIRST,\n\tMANA_SECOND,\n};\n#define MANA_ORDER(dev) ((dev)->order)/' "$H"
	mkdir upstream/include/rdma
	echo '#define IB_RATE_NEW 9' >upstream/include/rdma/ib_verbs.h
	earlier '2a #include <rdma/ib_verbs.h>' "$H"
	for use in 'IB_RATE_NEW:belongs to the kernel' 'MANA_SECOND:place in an enum' 'MANA_ORDER(dev):order is no member'; do
		fix "s/size >> .*;/size >> ${use%%:*};/"
		refused "${use#*:}" --reference upstream
		git -C upstream reset -q --hard HEAD^
	done
}

@test "a part of the added lines is there" {
	fix 's/^\tqueue->depth = depth;/&\n\tqueue->tail = 0;\n\tmana_flush(dev);/'
	drift 's/^\tqueue->head = 0;/&\n\tmana_flush(dev);/'
	refused 'a part of what it adds'
}

@test "a stub in a header is not the function" {
	fix '$s/^}/\tmana_flush(dev);\n}/'
	drift '/^void mana_reset_rx/,$d'
	drift '$a static inline void mana_reset_rx(struct mana_dev *dev)\n{\n}' "$H"
	mv "tree/$H" "tree/${C%queue.c}mana.h"
	refused 'no place'
}

@test "a new definition that the tree has with another value" {
	change upstream 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_SHIFT 12/' "$H"
	fix 's/>> PAGE_SHIFT/>> MANA_SHIFT/'
	cp "upstream/$C" "tree/$C"
	drift 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_SHIFT 13/' "$H"
	refused 'reads otherwise'
}
