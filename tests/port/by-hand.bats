#!/usr/bin/env bats
# --merge, and what ends it.
# shellcheck disable=SC2016,SC2154 # the dollar signs are sed's, and run sets stderr
load port

merge()
{
	run "-$1" --separate-stderr "$RB" port --tree tree "${@:2}"
}

# Takes the side below the rule, or with "ours" the one above.
resolve()
{
	if [ "${1:-}" = ours ]; then
		change tree '/^<<<<<<< /d;/^=======$/,/^>>>>>>> /d'
	else
		change tree '/^<<<<<<< /,/^=======$/d;/^>>>>>>> /d'
	fi
}

# Two hunks, of which the first clashes.
stop()
{
	fix "$SHIFT;$DOORBELL"
	drift "$CLASH"
	cp -r tree start
	merge 1 --merge "$@" fix.mbox
}

# Three fixes, of which the second clashes.
series()
{
	fix "$DOORBELL"
	fix "$SHIFT"
	fix 's/created += step/created += 2 * step/'
	git -C upstream format-patch -3 --stdout >fix.mbox
	drift "$CLASH"
	cp -r tree start
}

track()
{
	git -C tree init -q
	git -C tree add -A
	git -C tree commit -qm Import
}

# The mail of the last run turns the start into the tree.
mail_is_true()
{
	git -C start init -q
	git -C start add -A
	git -C start commit -qm Import
	git -C start am -q --keep-cr <<<"$output"
	diff -ru -x .git start tree
}

@test "what fits is written, and the rest is a conflict that offers the best merge" {
	stop
	[[ $stderr == *"conflict: $C:24"* && -z $output ]]
	diff - <(diff "start/$C" "tree/$C" | grep '^[<>]') <<-'EOF'
		> <<<<<<< this tree
		> =======
		> 	queue->shift = size >> 12;
		> >>>>>>> hunk 1: the tree has changed the same statement
		< 		mana_ring_doorbell(dev, queue->depth);
		> 		mana_ring_doorbell(dev, queue->depth - 1);
	EOF
}

@test "the offer keeps the tree's words where the fix does not change them" {
	fix 's/queue->shift = size >> PAGE_SHIFT/queue->shift = size >> 12/'
	drift 's/queue->shift = size >> PAGE_SHIFT/queue->shift = depth + size >> 13/'
	merge 1 --merge fix.mbox
	resolve
	grep -qx '	queue->shift = depth + size >> 12;' "tree/$C"
}

@test "code that is not recognised gets its offer by words, and near conflicts are one" {
	fix 's/^\tdev->stats.created += step;/\tdev->stats.created += 2 * step;/'
	drift 's/mana_count/mana_note/;s/dev->stats.created += step/dev->totals.created -= step/'
	merge 1 --merge fix.mbox
	resolve
	grep -qx '	dev->totals.created -= 2 \* step;' "tree/$C"
	merge 0 --abort
	fix "$SHIFT;s/mana_count(dev, 1)/mana_count(dev, 5)/"
	drift "$CLASH;s/mana_note(dev, 1)/mana_count(dev, 3)/"
	merge 1 --merge fix.mbox
	[ "$(grep -c '^<<<<<<< ' "tree/$C")" = 1 ]
	resolve
	grep -A2 'size >> 12' "tree/$C" | grep -q 'mana_count(dev, 5)'
}

@test "merge.conflictStyle shows upstream's old lines" {
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=merge.conflictStyle GIT_CONFIG_VALUE_0=zdiff3
	stop
	grep -A1 '^||||||| ' "tree/$C" | grep -q PAGE_SHIFT
}

@test "--continue writes a mail that is true to the tree and says what deviates" {
	stop --signoff
	merge 1 --continue
	[[ $stderr == *"$C:24 has a conflict marker"* ]]
	resolve
	drift 's/size >> 12/size >> 11/'
	merge 0 --continue --note 'This device has pages of 2 KiB.'
	text=$(tr -s '\n ' ' ' <<<"$output")
	[[ $text == *'[ This device has pages of 2 KiB. ] [ Hunk 1, in mana_create_queue(), was merged by hand, since the tree has changed'* ]]
	[[ $text == *'adds "queue->shift = size >> 11;" in place of "queue->shift = size >> 12;"'* ]]
	[[ $text == *'] Signed-off-by: Test'* && $text != *'In mana_reset_rx()'* ]]
	mail_is_true
	merge 2 --continue
}

@test "an edit is checked and compiled, and stays in the tree until it is right" {
	stop
	resolve
	drift 's/size >> 12/size >> MANA_NONE/'
	merge 1 --continue
	[[ $stderr == *'MANA_NONE is not declared'* ]]
	drift 's/size >> MANA_NONE/queue->ring/'
	cp -r start build
	mkdir -p build/include/{config,generated}
	printf 'object.o:\n\tcc -c -Wall -I$(M)/include -Iinclude -o $(M)/$@ $(M)/object.c\n' >>build/Makefile
	merge 1 --continue --kdir build
	[[ $stderr == *'makes integer from pointer'* ]]
	merge 0 --continue --kdir build --no-verify
	[[ $stderr == *'checks were left out'* ]]
}

@test "a fix that fits but fails the checks has markers only around the fault" {
	earlier 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_PAGE_SHIFT 12/' "$H"
	fix "s/>> PAGE_SHIFT/>> MANA_PAGE_SHIFT/;$DOORBELL"
	cp -r tree start
	merge 1 --merge fix.mbox
	[ "$(grep -c '^<<<<<<< ' "tree/$C")" = 1 ]
	grep -q '^>>>>>>> MANA_PAGE_SHIFT is not declared' "tree/$C"
	resolve
	drift 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_PAGE_SHIFT 12/' "$H"
	echo '/* New. */' >"tree/${C%/*}/pages.h"
	merge 0 --continue
	mail_is_true
}

@test "a hunk whose function or file is missing is still handed over" {
	echo 'int mana_other(int a) { return a; }' >upstream/drivers/infiniband/hw/mana/other.c
	earlier 's/^static void mana_count/static int mana_probe(int port)\n{\n\treturn port * 3;\n}\n\n&/'
	change upstream 's/return a/return -a/' drivers/infiniband/hw/mana/other.c
	fix "s/port \* 3/port * 4/;$SHIFT"
	cp -r tree start
	merge 1 --merge fix.mbox
	grep -q 'port \* 4' "tree/$C"
	grep -q 'return -a' tree/drivers/infiniband/hw/mana/other.c
	merge 0 --abort
	diff -ru start tree
}

@test "an edit far from the fix is in the mail if git knows the file, and else stops it" {
	mkdir -p tree/net/core
	echo 'int far;' >tree/net/core/far.c
	stop
	resolve
	echo 'int farther;' >>tree/net/core/far.c
	merge 2 --continue
	[[ $stderr == *'net/core/far.c has changed too'* ]]
	merge 0 --abort
	cp start/net/core/far.c tree/net/core
	track
	merge 1 --merge fix.mbox
	resolve
	echo 'int farther;' >>tree/net/core/far.c
	touch tree/net/core/{made.c,.made.c.cmd}
	merge 0 --continue
	rm tree/net/core/{made.c,.made.c.cmd}
	mail_is_true
}

@test "--abort puts the tree back, and keeps what it threw away" {
	series
	merge 1 --merge fix.mbox
	drift 's/size >> 12/size >> 10/'
	merge 0 --abort
	diff -ru start tree
	grep -q 'size >> 10' cache/rdma-backport/*.diff
	merge 2 --abort
}

@test "a series stops at the refusal, and goes out whole with the first run's options" {
	series
	merge 1 --merge --output out.mbox fix.mbox
	grep -q 'depth - 1' "tree/$C"
	run ! grep -q '2 \* step' "tree/$C"
	[ ! -e out.mbox ]
	resolve
	(cd tree && "$RB" port --continue)
	output=$(cat out.mbox)
	[ "$(grep -c '^Subject: \[PATCH 6.1.y [123]/3\]' out.mbox)" = 3 ]
	mail_is_true
}

@test "--skip leaves one fix out, and keeping the tree's side alone is no port" {
	series
	merge 1 --merge fix.mbox
	resolve ours
	merge 1 --continue
	[[ $stderr == *'use --skip'* ]]
	merge 0 --skip
	[[ $output == *' 2/2] '* && $output != *'size >> 12'* ]]
	mail_is_true
}

@test "--commit makes a commit of each, after git add too, and survives a failing hook" {
	series
	track
	merge 1 --merge --commit -- fix.mbox
	resolve
	git -C tree add -u
	mkdir -p tree/.git/hooks
	ln -s /bin/false tree/.git/hooks/pre-applypatch
	cp "tree/$C" edited
	merge 2 --continue
	cmp edited "tree/$C"
	rm tree/.git/hooks/pre-applypatch
	merge 0 --continue
	[ "$(git -C tree rev-list --count HEAD)" = 4 ]
	[ -z "$(git -C tree status --porcelain)" ]
	git -C tree show HEAD^ | grep -q '^+.*size >> 12'
	merge 2 --abort
}

@test "a HEAD that has moved is not written over" {
	series
	track
	merge 1 --merge fix.mbox
	resolve
	git -C tree commit -qam Mine
	merge 2 --continue
	merge 0 --abort
	[ -z "$(git -C tree status --porcelain)" ]
}

@test "a port by hand is saved as SmPL, and ports the next series" {
	stop
	resolve
	merge 0 --continue --save-cocci mine.cocci --note 'The device counts in 4 KiB.'
	grep -q '^@hunk' mine.cocci
	mv tree first
	cp -r start tree
	drift "$REWORD"
	change first "$REWORD"
	merge 0 --apply --cocci mine.cocci fix.mbox
	diff -ru first tree
	[[ $output == *'The device counts in 4 KiB.'*'removes "queue->shift = size >> 13;"'* ]]
}

@test "no other run enters a merge, and a damaged one says so" {
	stop
	merge 2 --apply fix.mbox
	[[ $stderr == *'middle of a merge'* ]]
	truncate -s -9 tree/.rdma-backport-merge
	merge 2 --continue
	[[ $stderr == *'is damaged'* ]]
}

@test "a mail that cannot be written keeps the merge" {
	stop
	resolve
	run -2 sh -c '"$0" port --tree tree --continue >/dev/full' "$RB"
	merge 2 --continue --output /dev/full
	merge 0 --continue
	mail_is_true
}

@test "a fix that needs no hand ends the merge at once" {
	fix "$SHIFT"
	cp -r tree start
	merge 0 --merge fix.mbox
	mail_is_true
	merge 3 --merge fix.mbox
}

@test "a tree with CRLF keeps it" {
	fix "$SHIFT"
	drift "$CLASH;s/\$/\r/"
	cp -r tree start
	merge 1 --merge fix.mbox
	run ! grep -v $'\r$' "tree/$C"
	merge 0 --abort
	diff -ru start tree
}

@test "kill -9 at any rename leaves the tree and the merge as they were" {
	strace -o /dev/null true || skip 'strace cannot trace here'
	change upstream 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_MIN_DEPTH 2/' "$H"
	fix "$SHIFT;$DOORBELL"
	drift "$CLASH"
	cp -r tree start
	for call in fsync:when={1,3,5} rename:when={1,2,3}; do
		run -137 strace -o /dev/null -e "inject=${call/:/:signal=KILL:}" "$RB" port --tree tree --merge fix.mbox
		diff -ru start tree
	done
}

@test "a slip of the hand is refused without a compiler" {
	stop
	resolve
	drift 's/size >> 12;/size >> 12/'
	merge 1 --continue
	[[ $stderr == *'seems to lack its semicolon'* ]]
	drift 's/size >> 12/(size >> 12;/'
	merge 1 --continue
	[[ $stderr == *'do not pair up'* ]]
}

@test "a statement that was put elsewhere gets a note" {
	fix "$SHIFT;/^void mana_reset_rx/,\$s/^\t\tqueue->tail = 0;/&\n\t\tmana_flush(dev);/"
	drift "$CLASH"
	merge 1 --merge fix.mbox
	resolve
	drift '/mana_flush/d;$i\\tmana_flush(dev);'
	merge 0 --continue
	[[ $(tr -s '\n ' ' ' <<<"$output") == *'puts "mana_flush(dev);" after "mutex_unlock(&dev->lock);", in another block'* ]]
}

@test "words that make no sense together are not offered" {
	fix "$SHIFT"
	drift 's/size >> PAGE_SHIFT/ilog2(size >> 2) + 1/'
	merge 1 --merge fix.mbox
	resolve
	grep -qx '	queue->shift = size >> 12;' "tree/$C"
}

@test "in git, an edit to any file is in the mail" {
	echo one >tree/notes.odd
	fix "$SHIFT"
	drift "$CLASH"
	cp -r tree start
	track
	merge 1 --merge fix.mbox
	resolve
	echo two >tree/notes.odd
	merge 0 --continue
	mail_is_true
}

@test "a merge for commits needs a clean tree, and can end without them" {
	series
	track
	drift 's/depth \* 64/depth * 32/'
	merge 2 --merge --commit -- fix.mbox
	git -C tree checkout -q .
	merge 1 --merge --commit -- fix.mbox
	resolve
	merge 0 --continue --apply
	mail_is_true
}

@test "commits after --commit are not taken for an upstream id" {
	fix "$SHIFT"
	fix "$DOORBELL"
	track
	merge 2 --reference upstream --apply --commit "$(git -C upstream rev-parse HEAD^)" HEAD
	merge 0 --reference upstream --merge --commit HEAD~2..HEAD
	[ "$(git -C tree rev-list --count HEAD)" = 3 ]
}

@test "skipping the only fix ends the merge" {
	stop
	merge 0 --skip
	diff -ru start tree
}

@test "an edit that takes out an earlier fix of the series is refused" {
	series
	merge 1 --merge fix.mbox
	cp "start/$C" "tree/$C"
	drift 's/size >> 13/size >> 12/'
	merge 1 --continue
	[[ $stderr == *'undoes a change of fix 1 of this series, in mana_reset_rx'* ]]
}

@test "a local under #if and under #else is sound, and a new note stays out of the mail" {
	stop
	resolve
	drift 's/size >> 12/size >> order/;s/^\tint err;/#if PAGE_SHIFT > 12\n\tu32 order = 13;\n#else\n\tu32 order = 12;\n#endif\n&/'
	echo mine >"tree/${C%/*}/notes.txt"
	merge 0 --continue
	[[ $output != *notes.txt* ]]
}

@test "a merge is found from any folder of its tree, but not from a checkout within it" {
	stop
	git init -q tree/other
	run -2 env -C tree/other "$RB" port --abort
	[[ $output == *'no merge is under way'* ]]
	rm -r tree/other
	env -C "tree/${C%/*}" "$RB" port --abort
	diff -r start tree

	track
	merge 1 --merge fix.mbox
	resolve
	env -C "tree/${C%/*}" "$RB" port --continue --output ../../../../../sent.mbox
	output=$(cat sent.mbox)
	mail_is_true
}
