#!/usr/bin/env bats
# A fix that finds its place may still be wrong there. None of this needs a compiler.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "names, members and locals that the tree lacks" {
	local use

	for use in 'MANA_PAGE_SHIFT:MANA_PAGE_SHIFT is not declared' 'order:order is not declared' \
		'mana_order(dev):mana_order is not declared' \
		'dev->shift:shift is no member of struct mana_dev' \
		'dev->stats.depth:depth is no member of struct mana_stats' \
		'mana_map_ring(dev, 1, 2, 3):does not take 4 arguments'; do
		fix "s/size >> .*;/size >> ${use%%:*};/"
		refused "${use#*:}"
		git -C upstream reset -q --hard HEAD^
	done
}

@test "a field that the device's register lacks" {
	local registers='$a struct mana_ifc_caps_bits {\n\tu32 pages;\n};\nstruct mana_ifc_port_bits {\n\tu32 speed;\n};\n#define MANA_GET(type, field) __builtin_offsetof(struct mana_ifc_##type##_bits, field)'

	drift "$registers" "$H"
	fix 's/>> PAGE_SHIFT/>> MANA_GET(caps, speed)/'
	refused 'speed is no member of struct mana_ifc_caps_bits'
	sed -i 's/caps, speed/caps, pages/' fix.mbox
	run -0 "$RB" port --tree tree fix.mbox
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

@test "a pointer of another type than this tree's function takes" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev);/'
	drift 's/^void mana_flush(struct mana_dev \*dev/struct mana_port {\n\tu32 id;\n};\nvoid mana_flush(struct mana_port *port/' "$H"
	refused 'mana_flush takes a struct mana_port'
}

@test "a label that the tree lacks" {
	earlier 's/^free_ring:/unmap:\n\tmana_unmap_ring(dev, queue);\n&/'
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\tgoto unmap;\n&/'
	refused 'unmap'
}

@test "an error path that skips a clean-up which only this tree has" {
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\tgoto free_ring;\n&/'
	drift "$UNMAP"
	refused 'mana_unmap_ring(dev,queue) would be skipped'
}

@test "a clean-up that only the other branch needs is not missed" {
	local branches='s/^\tmana_count(dev, 1);/\tif (depth) {\n\t\terr = mana_map_ring(dev, queue + 1);\n\t\tif (err)\n\t\t\tgoto free_ring;\n\t\tif (dev->flags)\n\t\t\tgoto unmap;\n\t} else {\n\t\tmana_count(dev, 2);\n\t}/;/mana_arm_queue/,/^free_ring/{s/goto free_ring/goto unmap/;s/^free_ring:/unmap:\n\tif (depth)\n\t\tmana_unmap_ring(dev, queue + 1);\n&/};0,/^\terr = mana_map_ring.*/s//\terr = dev->ports;/'
	local new='s/^\t\tmana_count(dev, 2);/\t\tif (!dev->ports)\n\t\t\tgoto free_ring;\n&/'

	earlier "$branches"
	fix "$new"
	drift "$branches;"'$a /* Older. */'
	ported applied "$new"
}

@test "a return that leaks what only this tree allocates" {
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\treturn -EINVAL;\n&/'
	drift 's/^\tint err;/\tvoid *page;\n&/;s/^\t\/\* The device.*/\tpage = kzalloc(64, GFP_KERNEL);/;s/^\treturn 0;/\tkfree(page);\n&/'
	refused 'page would not be freed'
}

@test "a new return under a lock that only this tree takes" {
	fix 's/^\tmana_count(dev, 1);/\tif (!depth)\n\t\treturn -EINVAL;\n&/'
	drift 's/^\t\/\* The device.*/\tmutex_lock(\&dev->lock);/;s/^\treturn 0;/\tmutex_unlock(\&dev->lock);\n&/'
	refused 'would still be held'
}

@test "an unlock that this tree has further down" {
	earlier '/^void mana_reset_rx/,${/mutex_unlock/d}'
	fix '/^void mana_reset_rx/,$s/^\t\tqueue->head = 0;/\t\tmutex_unlock(\&dev->lock);\n&/'
	refused 'would be unlocked twice'
}

@test "a tree that mended the leak in other words" {
	fix 's/^\terr = mana_arm_queue.*/&\n\tif (err == -EINVAL)\n\t\tkfree(queue->ring);/'
	refused 'would be freed twice'
}

# with_tree SCRIPT TEXT: the fix is refused in the tree that this makes of the original.
with_tree()
{
	cp "$TOP/tests/port/kernel/$C" "tree/$C"
	drift "$1"
	refused "$2"
}

@test "a new early return, and what this tree has around it" {
	fix 's/^\tqueue->head = 0;/\tif (depth < 0)\n\t\treturn -EINVAL;\n&/'
	sed -i '/^index /d' fix.mbox
	with_tree 's/^\tqueue->ring = kz/\tkref_get(dev);\n&/;s/^\treturn 0;/\tkref_put(dev, 0);\n&/' 'kref_put(dev,0) would be skipped'
	with_tree 's/^\tint err;/\tchar *page = kzalloc(8, GFP_KERNEL);\n&/;s/^\treturn 0;/\tkfree(page);\n&/' 'page would not be freed'
	with_tree 's/^int mana_create/void *mana_create/;s/return -ENOMEM/return 0/' 'returns no error numbers'
	with_tree 's/^int mana_create/bool mana_create/;s/return -ENOMEM/return 0/' 'returns no error numbers'
	with_tree 's/ \* 64/ * 32/' 'depth is unsigned'
	with_tree 's/u32 depth)/int depth)/;s/^\tqueue->ring = kz/\tif (unlikely(0 > depth))\n\t\treturn 1;\n&/' 'could never run'
}

@test "an array after a function is not what that returns" {
	local new='s/^\tqueue->ring = kz/\tif (!depth)\n\t\treturn -EINVAL;\n&/'

	fix "$new"
	drift 's/^void mana_reset_tx/u32 mana_sizes[2];\n\n&/;s/return -ENOMEM/return 1/'
	ported regenerated "$new"
}

@test "a new free, and where this tree's memory comes from and goes" {
	earlier '/kfree(queue->ring)/d'
	fix 's/^free_ring:/&\n\tkfree(queue->ring);/'
	with_tree '/kfree(queue->ring)/d;s/kzalloc(size, GFP_KERNEL)/vzalloc(size)/' 'comes from vzalloc()'
	with_tree '/kfree(queue->ring)/d;s/kzalloc(/devm_kzalloc(dev, /' 'comes from devm_kzalloc()'
	with_tree '/kfree(queue->ring)/d;s/^int mana_create/static void mana_drop(struct mana_queue *q)\n{\n\tkfree(q->ring);\n}\n\n&/;s/^\terr = mana_map_ring.*/&\n\tif (err == 1) {\n\t\tmana_drop(queue);\n\t\tgoto free_ring;\n\t}/' 'would be freed twice'
}

@test "a new lock that a caller holds here, or that is of another type" {
	fix 's/^\tdev->stats.created += step;/\tmutex_lock(\&dev->lock);\n&\n\tmutex_unlock(\&dev->lock);/'
	with_tree '/^void mana_reset_rx/,$s/^\tdev->stats.dropped = 0;/\tmana_count(dev, 0);/' 'held by the caller mana_reset_rx()'
	drift 's/struct mutex lock/spinlock_t lock/' "$H"
	with_tree '/^void mana_reset_tx/,$d' 'would get a spinlock_t'
}

@test "an unlock of another flavour than this tree's lock" {
	drift '$a void spin_lock_bh(void *lock);\nvoid spin_unlock_bh(void *lock);\nvoid spin_unlock_irq(void *lock);' include/linux/kernel.h
	drift 's/struct mutex lock/spinlock_t lock/' "$H"
	fix '/^void mana_reset_rx/,$s/^\t\tqueue->tail = 0;/&\n\t\tspin_unlock_irq(\&dev->lock);\n\t\treturn;/'
	with_tree 's/mutex_\(\(un\)\?lock\)/spin_\1_bh/' 'would follow spin_lock_bh()'
}

@test "a pointer where this tree's function takes a number" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_ring_doorbell(dev, 0);/'
	drift 's/doorbell(struct mana_dev \*dev, u32 value/doorbell(u32 value, struct mana_dev *dev/' "$H"
	refused 'takes a number'
}

@test "a member that is inside a named part here" {
	fix 's/^\tmana_count(dev, 1);/&\n\tdev->flags = 0;/'
	drift 's/u32 flags;/struct {\n\t\tu32 flags;\n\t} state;/' "$H"
	refused 'flags is no member'
}

@test "dead code" {
	fix 's/^\tmana_count(dev, 1);/&\n\tif (!depth)\n\t\tmana_flush(dev);/'
	drift 's/^\tqueue->ring = kz.*/\tif (!depth)\n\t\treturn -EINVAL;\n&/'
	refused 'could never run'
}

@test "an empty #ifdef" {
	earlier 's/^\tmana_count(dev, 1);/#ifdef CONFIG_MANA_STATS\n\tmana_flush(dev);\n\tqueue->tail = 0;\n#endif\n&/'
	fix '/^\tmana_flush(dev);/d'
	drift 's/^\tmana_count(dev, 1);/#ifdef CONFIG_MANA_STATS\n\tmana_flush(dev);\n#endif\n&/'
	refused 'would have nothing inside it'
}

@test "a function that loses its last caller" {
	fix '/^\tmana_count(dev, 1);/d'
	refused 'mana_count would have no caller'
}
