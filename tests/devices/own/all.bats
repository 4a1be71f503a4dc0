#!/usr/bin/env bats
# PROVIDER, built from a kernel's own source and the fix queue, against that kernel's in-box modules.
# "make matrix" runs it, with IMAGE, MODDIR, KDIR, and DRIVERS inside the build's O=.

load ../scenario
export SERIES=6.12

# What the fixes change: the results of one step, and a field of one command.
FIXED='^[-+]verbs-rate |^[-+]verbs-dct cmd CREATE_DCT '
# ib_core reads a port's keys again at each event that finds it ready.
RACING=' cmd (MAD_IFC class=0x1 attribute=0x16|QUERY_HCA_VPORT_PKEY) '

# In no order, since an older driver sends more of its commands from work queues.
partly() # DRIVERS
{
	DRIVERS=$1 run_script scenario --env PARTLY=yes >/dev/null &&
		DRIVERS=$1 choose_logs scenario && transcript "$LOGS" | sort
}

as_in_box()
{
	partly in-box >"$BATS_TEST_TMPDIR/theirs"
	partly "$DRIVERS" >"$BATS_TEST_TMPDIR/ours"
	cd "$BATS_TEST_TMPDIR" || return
	echo "# $(grep -c '^[^ ]* cmd ' ours) commands compared; not supported:" \
		"$(sed -n 's/.* not supported: //p' ours | paste -sd ,)" >&3
	[ "$(grep -cE 'not supported: verbs (pd|mr|cq|rc|ud)$' ours)" = 0 ]
	diff -U 0 theirs ours | sed '1,2d; /^@@/d' >difference
	printf '%s\n' "$FIXED" "$RACING" >patterns
	cat "$DEVICES/$PROVIDER"/differences* | sed -n 's/^? //p' >>patterns
	[ -z "$(grep -vEf patterns difference | tee /dev/stderr)" ]
}

@test "own source: it does what this kernel's in-box driver does" {
	as_in_box
}

@test "own source: so it does on InfiniBand" {
	[ "$PROVIDER" != mana ] || skip "MANA has only Ethernet"
	VARIANT=ib as_in_box
}

@test "own source: it carries traffic" {
	traffic --env PARTLY=yes
}
