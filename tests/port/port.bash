# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # the dollar signs are sed's, and run sets output
# Each test has a made-up kernel twice: upstream/, where fixes are written, and tree/.
bats_require_minimum_version 1.5.0
load ../lib/common

export C=drivers/infiniband/hw/mana/queue.c H=include/net/mana/mana.h

setup()
{
	export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
	cd "$BATS_TEST_TMPDIR" || return
	cp -r "$TOP/tests/port/kernel" tree
	cp -r tree upstream
	echo '*.[ch] diff=cpp' >upstream/.gitattributes
	git -C upstream init -q
	commit 'Add a driver'
}

commit()
{
	git -C upstream add -A
	git -C upstream commit -qm "$1" --date=2024-03-01T12:00:00Z
}

# change DIR SCRIPT [FILE]: sed, which has to change something.
change()
{
	local file=$1/${3:-$C} before

	before=$(cat "$file")
	sed -i -e "$2" "$file"
	[ "$before" != "$(cat "$file")" ]
}

# Upstream moves on, and the tree does not.
earlier()
{
	change upstream "$@"
	commit 'Prepare for it'
}

# Writes fix.mbox, with anything else that was changed in upstream/.
fix()
{
	change upstream "$@"
	commit 'RDMA/mana_ib: Mend it'
	git -C upstream format-patch -1 --stdout >fix.mbox
}

drift()
{
	change tree "$@"
}

# ported VERDICT SCRIPT [FILE]: the fix does to the tree just what the script does.
ported()
{
	cp -r tree expected
	change expected "${@:2}"
	run -0 "$RB" port --tree tree --apply fix.mbox
	[[ $output == "$1: "* ]]
	diff -ru expected tree
}

# adapted SCRIPT [FILE]: as ported, and the account credits spatch.
adapted()
{
	ported regenerated "$@"
	[[ $output == *'respelled by spatch'* ]]
}

# unchanged STATUS TEXT [OPTION...]
unchanged()
{
	rm -rf expected && cp -r tree expected
	run "-$1" "$RB" port --tree tree --apply "${@:3}" fix.mbox
	[[ $output == *"$2"* ]]
	diff -ru expected tree
}

refused()
{
	unchanged 1 "$@"
}

# fake_spatch COMMANDS
fake_spatch()
{
	mkdir -p bin
	printf '#!/bin/sh\n%s\n' "$1" >bin/spatch
	chmod +x bin/spatch
	PATH=$PWD/bin:$PATH
}

# fixes_tag REVISION: names that commit of upstream's in the mail.
fixes_tag()
{
	sed -i "0,/^---$/s//$(git -C upstream log -1 --abbrev=12 --format='Fixes: %h ("%s")' "$1")\n&/" fix.mbox
}

# The tree gets mana_reset_rx() in both branches of a condition.
twin_under_ifdef()
{
	drift '/^void mana_reset_rx/,$H;/^void mana_reset_rx/i #ifdef CONFIG_MANA_RX
${s/$/\n#else/;G;s/$/\n#endif/}'
}

# A C file without comments and white space.
tokens()
{
	cc -fpreprocessed -dD -E -P "$1" | tr -d ' \t\n'
}

# Fixes that many tests use.
export SHIFT='s/size >> PAGE_SHIFT/size >> 12/'
export TAIL='s/^\tqueue->head = 0;/&\n\tqueue->tail = 0;/'
export DOORBELL='/^void mana_reset_rx/,$s/queue->depth)/queue->depth - 1)/'
export UNMAP='/mana_arm_queue/,/^free_ring/{s/goto free_ring/goto unmap/;s/^free_ring:/unmap:\n\tmana_unmap_ring(dev, queue);\n&/}'
# Any change to the context of the first two.
export REWORD='s/counts in pages/counts in units of 4 KiB/;s/mana_count(dev, 1)/mana_count(dev, 2)/'
# The tree has changed the very word that the first one changes.
export CLASH='s/size >> PAGE_SHIFT/size >> 13/'
