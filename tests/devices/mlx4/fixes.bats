#!/usr/bin/env bats
# The queue's fixes to mlx4, each with the fix and without it.

bats_require_minimum_version 1.5.0
load ../scenario

# Words sent and received, then packets sent and received: first for small counts in the device,
# then for counts that are 2^32 higher. Counter 0 is the netdev's, and counter 1 the RDMA device's.
port_counters()
{
	# shellcheck disable=SC2016 # for the guest
	device_guest 'load
		for high in 0 4294967296; do
			modelctl counter 1 $((high + 4)) $((4 * (high + 2))) \
				$((high + 3)) $((4 * (high + 1)))
			kverbs pma
		done
		unload' >/dev/null || return
	sed -n 's/^pma: port_.* = //p' "$LOGS/output" | xargs
}

@test "mlx4: the 32-bit PMA counters of a RoCE port stop at their highest value" {
	[ "$(port_counters)" = "1 2 3 4 4294967295 4294967295 4294967295 4294967295" ]
}

@test "mlx4: without the fix, they wrap around" {
	needs_debian_kernel
	modules=$("$DEVICES/build-edited" 6.1 mlx4 "$TOP/tests/queue/unfix" mlx4-pma-counters)
	[ "$(DRIVERS=$modules port_counters)" = "1 2 3 4 1 2 3 4" ]
}

# The baseline has these faults, so its in-box modules show what happens without the fix.
mended() # STAGE/COMMAND...
{
	local -x VARIANT=vf FIRST='' STRIDE='' STAGES ONLY

	for ONLY; do
		STAGES=${ONLY%/*}
		sweep
		grep -qx "fault failed $ONLY" "$LOGS/model.log"
		[ -n "${IMAGE:-}" ] || DRIVERS=in-box KERNEL='' sweep_for_harm
	done
}

@test "mlx4: a re-registration that fails releases its pages once" {
	! lacking verbs-rereg || skip "the kernel has no re-registration"
	mended verbs-rereg/ALLOC_RES#4 verbs-rereg/WRITE_MTT#2
}

@test "mlx4: a flow that cannot be detached is kept for the next attempt" {
	mended verbs-flow/FLOW_STEERING_DETACH#1
}

unbind_with_work_queued() # SERIES
{
	# shellcheck disable=SC2016 # for the guest
	KERNEL=$1 device_guest 'load
		modprobe stall queue=0x$(sed -n "s/ . mlx4_wq\t.*//p" /proc/kallsyms)
		unbind; sleep 9; unload' \
		--updates "$("$DEVICES/build-guest" module "$(debian-kernel "$1" kdir)" stall)"
}

@test "mlx4: a device that goes waits for the work that its netdev has queued" {
	needs_debian_kernel
	unbind_with_work_queued "${KERNEL:-6.1}"
	DRIVERS=in-box run ! unbind_with_work_queued 6.12
	[[ $output == *'the kernel warned'*mlx4_bond_work* ]]
}
