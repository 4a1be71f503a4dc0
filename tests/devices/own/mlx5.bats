#!/usr/bin/env bats
# The queue's fixes to mlx5 at the model, in a kernel's own source. all.bats tells how it is run.

load ../scenario
load ../mlx5/fixes

verdict() # ID
{
	sed -n "s/^fix=$1\t\([a-z ]*\)\t.*/\1/p" "$DRIVERS/../report/$PROVIDER"
}

# seen ID COMMAND RIGHT: ours gives the right answer, and the in-box driver only if it has the fix.
seen()
{
	local verdict

	verdict=$(verdict "$1")
	[ "$verdict" != unavailable ] || skip "this kernel's ib_core cannot carry the fix"
	[ "$("$2")" = "$3" ]
	theirs=$(DRIVERS=in-box "$2")
	echo "# $1 is $verdict; in-box: $theirs; ours: $3" >&3
	[ -n "$theirs" ]
	if [ "$verdict" = present ]; then [ "$theirs" = "$3" ]; else [ "$theirs" != "$3" ]; fi
}

# A driver from before 5.10 cannot ask for these rates, so the device is made to have each.
reported_rates()
{
	# shellcheck disable=SC2016 # for the guest
	device_guest 'load; link_up
		for code in 1 2 3 4 5 6; do
			modelctl rate $code
			verbs rate | grep static_rate | sed -n 1p
		done
		unload' >/dev/null && shown_rates
}

# The verbs' numbers for 56, 25, 100, 200, 50 and 400 Gb/s.
@test "own source: ibv_query_qp names the static rate that the device has" {
	! lacking mlx5-roce || local -x VARIANT=ib
	seen 6fe6e5686398 reported_rates "12 15 16 17 20 21"
}

@test "own source: a DCT on RoCE gets the Ethernet priority that was asked for" {
	! lacking kverbs || skip "this driver has no DCTs"
	seen 1ab52ac1e9bc priority 5
}
