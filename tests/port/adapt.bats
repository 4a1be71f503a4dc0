#!/usr/bin/env bats
# Trees that spell things otherwise: Coccinelle puts the fix into their words.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "renamed locals, in changed lines and in added ones" {
	fix "$SHIFT;$TAIL"
	drift 's/\bsize\b/bytes/;s/\bqueue\([^_(]\)/wq\1/g'
	adapted 's/bytes >> PAGE_SHIFT/bytes >> 12/;s/^\twq->head = 0;/&\n\twq->tail = 0;/'
}

@test "a renamed callee" {
	fix 's/mana_count(dev, 1)/mana_count(dev, depth)/'
	drift 's/mana_count/mana_account/'
	adapted 's/mana_account(dev, 1)/mana_account(dev, depth)/'
}

@test "a member that is a pointer here" {
	fix 's/created += step;/created += step;\n\tdev->stats.dropped = 0;/'
	drift 's/stats stats;/stats *stats;/' "$H"
	drift 's/stats\./stats->/'
	adapted 's/created += step;/created += step;\n\tdev->stats->dropped = 0;/'
}

@test "a symbol namespace is spelled as this kernel wants it" {
	fix 's/^void mana_reset_tx/EXPORT_SYMBOL_NS(mana_create_queue, "NET_MANA");\n\n&/'
	adapted 's/^void mana_reset_tx/EXPORT_SYMBOL_NS(mana_create_queue, NET_MANA);\n\n&/'
}

@test "a typed allocator becomes the plain one" {
	earlier 's/kzalloc(size, GFP_KERNEL)/kzalloc_obj(*queue)/'
	fix 's/kzalloc_obj(\*queue)/kzalloc_obj(*dev)/'
	drift 's/kzalloc(size,/kzalloc(sizeof(*queue),/'
	adapted 's/sizeof(\*queue)/sizeof(*dev)/'
}

@test "a renamed member, learnt from the hunk" {
	fix 's/^\tqueue->head = 0;/&\n\tmana_ring_doorbell(dev, queue->shift);/;/^void mana_reset_tx/,$b'
	drift 's/u32 shift/u32 log_size/' "$H"
	drift 's/queue->shift/queue->log_size/'
	adapted 's/^\tqueue->head = 0;/&\n\tmana_ring_doorbell(dev, queue->log_size);/'
}

@test "a longer path to a member, with upstream's comments and line breaks" {
	fix 's/^\tqueue->head = 0;/&\n\t\/* Tell it. *\/\n\tmana_ring_doorbell(dev,\n\t\t\t   queue->shift); \/* late *\//'
	drift '/u32 shift;/d;s/^struct mana_queue {/struct mana_geometry {\n\tu32 shift;\n};\n\n&\n\tstruct mana_geometry geo;/' "$H"
	drift 's/queue->shift/queue->geo.shift/'
	adapted 's/^\tqueue->head = 0;/&\n\t\/* Tell it. *\/\n\tmana_ring_doorbell(dev,\n\t\t\t   queue->geo.shift); \/* late *\//'
}

@test "a renamed label" {
	fix 's/^\tmana_count(dev, 1);/&\n\tif (!depth)\n\t\tgoto free_ring;/'
	drift 's/free_ring/out/'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	grep -A1 'if (!depth)' "tree/$C" | grep -q 'goto out;'
}

@test "an argument less" {
	change upstream 's/mana_flush(struct mana_dev \*dev/&, void *owner/' "$H"
	commit 'Let an owner flush'
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev, NULL);/'
	adapted 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev);/'
}

@test "an argument that means something is not dropped" {
	change upstream 's/mana_flush(struct mana_dev \*dev/&, u32 depth/' "$H"
	commit 'Flush a part'
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev, depth);/'
	refused 'does not take 2 arguments'
}

@test "an argument more" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev);/'
	drift 's/mana_flush(struct mana_dev \*dev/&, struct mana_queue *queue/' "$H"
	adapted 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev, queue);/'
}

@test "a function that takes a part of the structure here" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_flush(dev);/'
	drift 's/mana_flush(struct mana_dev \*dev/mana_flush(struct mana_stats *stats/' "$H"
	adapted 's/^\tmana_count(dev, 1);/&\n\tmana_flush(\&dev->stats);/'
}

@test "what the hunk does not show, a reference teaches" {
	fix 's/^\tmana_count(dev, 1);/&\n\tmana_ring_doorbell(dev, depth);/'
	drift 's/mana_ring_doorbell/mana_notify/' "$H"
	drift 's/mana_ring_doorbell/mana_notify/'
	refused 'mana_ring_doorbell is not declared'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	grep -q 'mana_notify(dev, depth);' "tree/$C"
}

@test "every idiom is SmPL that spatch takes, and says what it replaces" {
	for idiom in "$TOP"/backports/idioms/*.cocci; do
		spatch --very-quiet --parse-cocci "$idiom" >/dev/null
		grep -q '^// Replaces: ' "$idiom"
		grep -q '^// Note: ' "$idiom"
	done
}

needs_adapting()
{
	fix 's/mana_count(dev, 1)/mana_count(dev, depth)/'
	drift 's/mana_count/mana_account/'
}

@test "with a spatch that does nothing, an adapted port fails" {
	needs_adapting
	fake_spatch true
	refused 'spatch did not change it'
}

@test "the result is what spatch made" {
	needs_adapting
	fake_spatch "$(command -v spatch)"' "$@" && sed -i "s/depth/size/" code.c'
	ported regenerated 's/mana_account(dev, 1)/mana_account(dev, size)/'
}

@test "spatch rejecting a derived rule is a refusal, not bad input" {
	needs_adapting
	fake_spatch 'echo "@@" >>rules.cocci; exec '"$(command -v spatch)"' "$@"'
	refused 'does not take a rule that was derived'
}

@test "a spatch that runs out of time is a refusal" {
	needs_adapting
	fake_spatch 'kill -XCPU $$'
	refused 'did not finish'
}
