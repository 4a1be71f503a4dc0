#!/usr/bin/env bats
# The compat layer's self-test on Debian's kernels. "make matrix" runs it on others.
load ../pipeline/pipeline
bats_require_minimum_version 1.5.0

self_test() # SERIES
{
	KDIR=$(debian-kernel "$1" kdir) MODDIR=$(moddir "$1") CC=gcc-12 \
		IMAGE=$(debian-kernel "$1" root)/boot/vmlinuz-$(debian-kernel "$1" release) \
		"$TOP/tests/compat/self-test" "$BATS_FILE_TMPDIR/$1"
}

@test "the self-test passes on 6.12, where it checks the kernel's own calls" {
	run -0 self_test 6.12
	has ' passed, 0 failed'
}

@test "it passes on 5.10, and fails there with a wrong shim" {
	run -0 self_test 5.10
	has ' passed, 0 failed'

	export COMPAT=$BATS_TEST_TMPDIR/compat
	cp -R "$TOP/compat" "$COMPAT"
	sed -i 's/base - change : base + change/base + change : base + change/' \
		"$COMPAT/include/linux/ptp_clock_kernel.h"
	run -1 self_test 5.10
	has 'is 1000100, not 999900'
}

@test "nothing that gcc 4.8 must compile needs a later C" {
	prepared=$(built prepared)
	later='\b(_Generic *\(|__auto_type\b|__builtin_(add|sub|mul)_overflow\b)'
	run ! grep -rE "$later" "$TOP"/{tool,src} "$prepared"/*/tree "$(NEWEST=yes built prepared mana)"/*/tree
	# This one stands only where the kernel's header has found the builtin.
	[ "$(grep -rlE "$later" "$TOP/compat")" = "$TOP/compat/include/linux/overflow.h" ]
}
