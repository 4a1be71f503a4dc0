#!/usr/bin/env bats
# On a real driver, with the kernel's own build.
load port

MAIN=drivers/infiniband/hw/mana/main.c

setup_file()
{
	export SOURCE KDIR
	SOURCE=$(debian-kernel 6.12 source)
	KDIR=$(debian-kernel 6.12 kdir)
}

# Debian's mana_ib in tree/ and upstream/.
real_driver()
{
	rm -r tree/* upstream/*
	(cd "$SOURCE" && cp -r --parents Makefile "${MAIN%/*}" include/net/mana "$OLDPWD/tree")
	cp -r tree/* upstream
	commit 'Take the real driver'
}

@test "a constant that the tree lacks is carried over, and compiles" {
	real_driver
	earlier 's/(page_sz) - MANA_PAGE_SHIFT/(page_sz) - PAGE_SHIFT/' $MAIN
	fix 's/(page_sz) - PAGE_SHIFT/(page_sz) - MANA_PAGE_SHIFT/' $MAIN
	grep -rl MANA_PAGE_SHIFT tree | xargs sed -i '/define MANA_PAGE_SHIFT/d;s/MANA_PAGE_SHIFT/PAGE_SHIFT/'
	run -0 "$RB" port --tree tree --kdir "$KDIR" --reference "$SOURCE" --apply fix.mbox
	[[ $output == *'Compiled 1 touched object'* ]]
	grep -q 'define MANA_PAGE_SHIFT 12' tree/include/net/mana/gdma.h
}

@test "a new warning from the compiler is a refusal" {
	real_driver
	fix 's/create_req->length = umem->length/create_req->length = "long"/' $MAIN
	refused 'makes integer from pointer' --kdir "$KDIR"
}

@test "the five mails are present in 6.12" {
	local mails=$TOP/../shared/mails

	[ -d "$mails" ] || skip "no $mails"
	run -3 "$RB" port --tree "$SOURCE" "$mails"/*.txt
	[ "$(grep -c '^present: ' <<<"$output")" = 5 ]
}
