#!/usr/bin/env bats
# rdma-backport fix, on a package folder and a state folder of the test's own.
load queue

setup_file()
{
	export PACKAGE=$BATS_FILE_TMPDIR/package
	changed_project "$PACKAGE"
	ln -s "$(built prepared mana)" "$PACKAGE/prepared"
}

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	export RDMA_BACKPORT_DATA=$PACKAGE RDMA_BACKPORT_STATE=$PWD/state
	marking_patch >fix.patch
}

own_ids()
{
	"$RB" fix list | awk '$2 == "admin" { print $1 }'
}

snapshot()
{
	find state -type f ! -name .fix-lock -exec sha256sum {} + | sort
}

@test "list shows the package's fixes, and writes nothing" {
	run "$RB" fix list
	[ "$status" = 0 ]
	[ "$(grep -c ' package ' <<<"$output")" = 11 ]
	grep '^9e517a8e9d9a  package  mana: present ' <<<"$output"
	run "$RB" fix list --json
	has '"from": "package"'
	has '"verdicts": {"mana": "present"}'
	[ ! -e state ]
}

@test "add prepares a tree with the fix, and remove takes both away" {
	run "$RB" fix add fix.patch
	[ "$status" = 0 ]
	has 'mana: applied'
	has rdma-backport-apply
	grep -F "$MARK" "state/prepared/mana/tree/$MAIN"
	[ "$(diff -r "$PACKAGE/prepared/mana/tree" state/prepared/mana/tree | grep -c '^[<>]')" = 2 ]
	before=$(snapshot)
	run "$RB" fix add - <fix.patch
	[ "$status" = 0 ]
	has 'already in the queue'
	[ "$(snapshot)" = "$before" ]
	"$RB" fix remove "$(own_ids)"
	[ -z "$(snapshot)" ]
}

@test "a damaged mail is stored mended" {
	sed -E 's/[ \t]+/ /g; s/^ //; s/>/\&gt;/g; s/</\&lt;/g' fix.patch >page.txt
	"$RB" fix add page.txt
	diff <(sed -n '/^@@/,$p' fix.patch) <(sed -n '/^@@/,$p' state/queue/*.patch)
}

@test "a refused fix changes nothing, nor does the good one given with it" {
	"$RB" fix add fix.patch
	before=$(snapshot)
	patch_of 'Good' "$MAIN" 's/size_dma_region %lu/length %lu/' >good.patch
	patch_of 'Bad' "$MAIN" 's/= umem->length;/= mana_no_such_function(umem);/' >bad.patch
	run "$RB" fix add good.patch bad.patch
	[ "$status" = 1 ]
	has mana_no_such_function
	[ "$(snapshot)" = "$before" ]
}

@test "a fix survives an upgrade, and is present once the package has it" {
	"$RB" fix add fix.patch
	changed_project newer
	cp -aL "$PACKAGE/prepared" newer/prepared
	sed -i '1a /* newer */' "newer/prepared/mana/import/$MAIN"
	export RDMA_BACKPORT_DATA=$PWD/newer
	"$RB" fix refresh
	[ "$(grep -cF -e "$MARK" -e '/* newer */' "state/prepared/mana/tree/$MAIN")" = 2 ]
	patch -s -p1 -d newer/prepared/mana/import <fix.patch
	"$RB" fix refresh
	"$RB" fix list | grep 'admin  *mana: present'
}

@test "a semantic patch can be queued, unless it could run code" {
	cat >own.cocci <<-'EOF'
		// Title: Bound the page count
		// File: drivers/infiniband/hw/mana/main.c
		// Present: page_count = min_t

		@@
		expression request, count;
		@@
		- request->page_count = count;
		+ request->page_count = min_t(size_t, count, U32_MAX);
	EOF
	"$RB" fix add own.cocci
	grep 'page_count = min_t' "state/prepared/mana/tree/$MAIN"
	printf '\n@script:python@\n@@\nopen("ran", "w")\n' >>own.cocci
	run "$RB" fix add own.cocci
	[ "$status" = 2 ]
	has 'a script block'
}

@test "a script that port saved can be queued" {
	marking_patch | sed 's/^ .*create_req->gdma_page_type.*/ \tnewer();/' >fix.patch
	run -0 "$RB" port --tree "$(debian-kernel 6.12 source)" --save-cocci saved.cocci fix.patch
	has regenerated
	"$RB" fix add saved.cocci
	grep -F "$MARK" "state/prepared/mana/tree/$MAIN"
}

@test "bad usage and input get a reason and status 2" {
	while IFS='|' read -r words reason; do
		# shellcheck disable=SC2086 # several words
		run "$RB" fix $words
		[ "$status" = 2 ]
		has "$reason"
	done <<-'EOF'
		|say add, list
		add|at least one argument
		list more|no argument
		add nowhere.patch|No such file
		add /dev/null|no unified diff
		remove 9e517a8e9d9a|comes with the package
		remove 123456789abc|no fix has the id
	EOF
	[ -z "$(snapshot)" ]
}
