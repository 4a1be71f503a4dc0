#!/usr/bin/env bats
# Real saved mails through the whole command, and checkpatch on what it writes.
load ../queue/queue

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	MAILS=$TOP/../shared/mails
}

# port_checked MAIL OPTION...: git am takes the backport, and checkpatch has nothing against it.
port_checked()
{
	git -C source init -q
	git -C source add drivers/infiniband/hw/{mana,mlx4,mlx5}
	git -C source commit -qm base
	"$RB" port --tree source --signoff --output "$PWD/backport" "${@:2}" "$1"
	git -C source am -q ../backport
	# This tree has no history for ids to be found in, and the changelog is not ours to wrap.
	(cd source && "$(debian-kernel 6.12 source)/scripts/checkpatch.pl" --no-tree \
		--ignore UNKNOWN_COMMIT_ID,COMMIT_LOG_LONG_LINE ../backport)
}

real_mail() # NAME OPTION...
{
	[ -d "$MAILS" ] || skip "the saved mails are not beside the checkout"
	source_copy source
	"$TOP/tests/queue/unfix" "$1" source
	port_checked "$MAILS/$1.txt" "${@:2}"
}

@test "checkpatch passes a backport with a note" {
	source_copy source
	marking_patch | sed 's/^A reason.$/commit 0123456789abcdef0123456789abcdef01234567 upstream.\n\n&\n\nSigned-off-by: A <a@example.org>/' >fix.patch
	sed -i 's/size_dma_region %lu/length %lu/' "source/$MAIN"
	port_checked fix.patch
	grep '^\[ ' backport
}

@test "the FAILED notice" {
	real_mail mana-page-shift
	cmp "$(debian-kernel 6.12 source)/$MAIN" "source/$MAIN"
}

@test "a list archive's page, with shortened addresses" {
	real_mail mlx5-rate-map --author author@example.org
	cmp "$(debian-kernel 6.12 source)/$QP" "source/$QP"
}

@test "a list archive's page, without a final newline" {
	real_mail mlx5-dct-priority --author author@example.org
	cmp "$(debian-kernel 6.12 source)/$QP" "source/$QP"
}
