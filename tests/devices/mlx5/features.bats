#!/usr/bin/env bats
# What only mlx5 has.

load ../scenario

@test "mlx5: both receive queues take frames of one and of several buffers through XDP" {
	[[ " $("$DEVICES/kernel-lacks") " != *" xdp "* ]] || skip "the kernel has no XDP"
	device_guest "$(<"$BATS_TEST_DIRNAME/rings.sh")"
}

@test "mlx5: devlink shows its port, sets its parameters and switches its mode" {
	device_guest "$(<"$BATS_TEST_DIRNAME/devlink.sh")" --program "$(command -v devlink)"
}

@test "mlx5: the default profile fills the cache of memory keys, and gives them back" {
	# shellcheck disable=SC2016 # for the guest
	PROFILE=2 device_guest 'load; link_up; verbs $(echo "$VERBS" | grep -owE "mr|rereg|write|odp")
		unload; check_slabs'
	[ "$(grep -c '^cmd CREATE_MKEY' "$LOGS/model.log")" -gt 3000 ]
}

@test "mlx5: it sends BIG TCP over IPv6" {
	big_tcp
}

@test "mlx5: it tells the device of a VXLAN port, from where it may sleep" {
	[[ " ${ACCEPT_LOSS:-} " != *" VXLAN_PORTS "* ]] || skip "the kernel keeps no table of tunnel ports"
	VARIANT=vxlan device_guest 'modprobe vxlan; load; link_up
		ip link add tunnel up type vxlan id 1 dstport 8472; settle
		ip link delete tunnel; settle; unload' --modules vxlan --append preempt=full
	# One is for 4789, which the driver adds by itself.
	[ "$(grep -c '^cmd ADD_VXLAN_UDP_DPORT' "$LOGS/model.log")" = 2 ]
}
