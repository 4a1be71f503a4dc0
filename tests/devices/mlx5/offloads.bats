#!/usr/bin/env bats
# TC filters, bonds and device memory.

load ../scenario

filters() # NAME...
{
	VARIANT=${VARIANT:-meters} device_guest "$(<"$BATS_TEST_DIRNAME/filters.sh")" --env "FILTERS=$*" \
		--modules "sch_ingress cls_flower cls_matchall act_gact act_police" --timeout 300 \
		--program "$(command -v tc)" --program "$(command -v devlink)"
}

# Chooses modules for 6.1 with a change to en_tc.c.
edited() # SED-SCRIPT
{
	needs_debian_kernel
	unset CC
	# shellcheck disable=SC2016 # for the inner shell
	DRIVERS=$("$DEVICES/build-edited" 6.1 mlx5 sh -c \
		'sed -i "$0" "$1/drivers/net/ethernet/mellanox/mlx5/core/en_tc.c"' "$1")
	export DRIVERS KERNEL=6.1
}

bond() # MODE
{
	VARIANT=dual device_guest "$(<"$BATS_TEST_DIRNAME/bond.sh")" --env "MODE=$1" --memory 512 \
		--modules "bonding rdma_ucm" --userland "$("$DEVICES/rdma/build-suites" userland)" \
		--timeout 600
}

@test "mlx5: a flower filter drops and counts, in the function and in the switch" {
	! lacking TC && ! lacking tc || skip "TC offload is left out"
	filters function
	filters switch
}

@test "mlx5: a flower filter with a policer counts too" {
	! lacking tc-policers && ! lacking tc || skip "the kernel cannot offload a filter's policer"
	filters policer
}

@test "mlx5: with the baseline's way of counting, it does not on 6.1" {
	edited '/^#ifdef HAVE_FLOW_ACTION_COOKIE/{N;/flow_flag_set/s/^[^\n]*/#if 1/}'
	run filters policer
	[[ $output == *'has not counted 5 frames'* ]]
}

# Later kernels' own drivers take it for no limit, as the baseline does.
@test "mlx5: a port's limit in packets is refused" {
	if [ -z "${IMAGE:-}" ]; then
		edited 's/^#ifdef HAVE_FLOW_POLICE_CONTROL/#if 0/'
	elif lacking tc || lacking packet-limits || ! lacking tc-policers; then
		skip "only kernels from 5.13 to 5.17 have the case"
	fi
	VARIANT=embedded filters limit
}

@test "mlx5: the switch tracks a connection, and a packet that it does not know resumes in its chain" {
	[ -n "${IMAGE:-}" ] && ! lacking tc-tracking && ! lacking MLX5_TC_CT ||
		skip "the kernel is built without CONFIG_MLX5_TC_CT"
	VARIANT=tracking device_guest "$(<"$BATS_TEST_DIRNAME/tracking.sh")" --timeout 400 \
		--modules "sch_ingress cls_flower act_gact act_ct act_pedit" \
		--program "$(command -v tc)" --program "$(command -v devlink)"
}

@test "mlx5: a subfunction is added, moves data, and goes in each way" {
	[ -n "${IMAGE:-}" ] && ! lacking subfunctions && ! lacking MLX5_SF ||
		skip "the kernel is built without CONFIG_MLX5_SF"
	VARIANT=subfunctions device_guest "$(<"$BATS_TEST_DIRNAME/subfunction.sh")" --timeout 600 \
		--memory 512 --program "$(command -v devlink)"
}

@test "mlx5: RoCE over a bond outlasts the loss of either link" {
	bond active-backup
	bond balance-xor
}

@test "mlx5: device memory is free once it is no longer mapped, or its device goes" {
	! lacking DEVX || skip "device memory is left out"
	# shellcheck disable=SC2016 # for the guest
	VARIANT=memic device_guest 'load; verbs device_memory
		mkfifo /tmp/input; verbs hold device_memory </tmp/input >/tmp/held & exec 3>/tmp/input
		await grep -qs holding /tmp/held; unbind; modelctl left
		exec 3>&-; wait $! || [ $? = 1 ]; unload; check_slabs'
}
