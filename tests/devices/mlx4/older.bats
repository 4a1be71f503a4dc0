#!/usr/bin/env bats
# What the in-box mlx4 of an older kernel has, and the baseline's gets from the layer.
# shellcheck disable=SC2016 # for the guest

load ../scenario

@test "mlx4: the device follows the VXLAN port, of which it takes one" {
	! lacking VXLAN_PORTS && ! lacking vxlan || skip "the kernel cannot announce VXLAN ports"
	VARIANT=vxlan device_guest 'modprobe vxlan
		tunnel() { ip link add "t$1" up type vxlan id "$1" dstport "$1"; settle; }
		tunnel 1001; load; link_up
		tunnel 1002; ip link delete t1001; settle
		link_down; link_up; traffic udp $PEER 1500 64
		ip link delete t1002; settle; tunnel 1003; unload; check_slabs' --modules vxlan
	ports=$(sed -n 's/^note vxlan port //p' "$LOGS/model.log" | grep -vx 0 | uniq | xargs)
	[ "$ports" = "1001 1002 1003" ]
}

@test "mlx4: a fast memory region takes data by its newest key alone, and none once unmapped" {
	[ -n "${IMAGE:-}" ] && ! lacking fmr && ! lacking kverbs || skip "the kernel has no such regions"
	VARIANT=ib device_guest 'load; kverbs fmr; unload; check_slabs'
}

@test "mlx4: the kernel's own users register memory by a work request, where kverbs does not build" {
	lacking kverbs || skip "kverbs and NVMe do that on this kernel"
	VARIANT=ib device_guest 'load; modprobe fastreg; unload; check_slabs' \
		--updates "$("$DEVICES/build-guest" module "$KDIR" fastreg)"
}
