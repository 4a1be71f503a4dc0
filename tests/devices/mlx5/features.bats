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
	! lacking VXLAN_PORTS && ! lacking vxlan || skip "the kernel cannot announce VXLAN ports"
	# shellcheck disable=SC2016 # for the guest
	VARIANT=vxlan device_guest 'modprobe vxlan
		tunnel() { ip link add "t$1" up type vxlan id "$1" dstport "$1"; settle; }
		tunnel 1001; load; link_up; tunnel 4789; tunnel 1002
		ip link delete t1001; settle; modelctl phase last; unload; check_slabs' \
		--modules vxlan --append preempt=full
	# The driver adds 4789 by itself.
	[ "$(grep -c '^cmd ADD_VXLAN_UDP_DPORT' "$LOGS/model.log")" = 3 ]
	[ "$(sed '/^phase last/q' "$LOGS/model.log" | grep -c '^cmd DELETE_VXLAN_UDP_DPORT')" = 1 ]
}
