#!/usr/bin/env bats
# What the baseline's mlx5 expects of its core, and an older core does not do by itself.
# shellcheck disable=SC2016 # for the guest

load ../scenario

@test "mlx5: it keeps a channel that an RSS context uses" {
	device_guest 'load; link_up
		ethtool -L "$ETH" combined 2
		ethtool -X "$ETH" context new equal 1 $NO_TRANSFORM
		ethtool -X "$ETH" context new equal 2 $NO_TRANSFORM
		ethtool -X "$ETH" context 1 delete $NO_TRANSFORM
		if ethtool -L "$ETH" combined 1; then die "the channel went"; fi
		ethtool -X "$ETH" context 2 equal 1 $NO_TRANSFORM
		ethtool -L "$ETH" combined 1
		link_up; traffic udp $PEER 1500 64; unload' --cpus 2
}

@test "mlx5: a re-registration replaces the key, and a refused one leaves the region working" {
	device_guest 'load; link_up; verbs rereg_access
		mkfifo /tmp/input; verbs hold rereg_access </tmp/input >/tmp/held & exec 3>/tmp/input
		await grep -qs holding /tmp/held
		lacks rdma-resources || rdma -dd resource show mr
		unbind; modelctl left; exec 3>&-; wait $! || [ $? = 1 ]; unload; check_slabs' \
		--program "$(command -v rdma)"
}

@test "mlx5: a user's address gets the MAC address of its host or group" {
	device_guest 'load; link_up; verbs destinations; unload'
	grep '192.0.2.2 is at 02:00:00:00:00:fe$' "$LOGS/output"
	grep '239.129.2.3 is at 01:00:5e:01:02:03$' "$LOGS/output"
}

@test "mlx5: a region on huge pages is mapped by them" {
	device_guest 'echo 2 >/proc/sys/vm/nr_hugepages; load; link_up; verbs huge; unload'
	grep -qE 'pages of 2\^2[1-9] bytes' "$LOGS/model.log"
}

@test "mlx5: one on-demand region covers a whole process, which may end at any time" {
	! lacking ODP || skip "on-demand paging is left out"
	CPUS=2 VARIANT=implicit device_guest 'load; link_up; verbs implicit
		for _ in $(seq 20); do verbs implicit_exit; done; settle; unload; check_slabs'
	[ "$(grep -c 'page fault of type .* error 0' "$LOGS/model.log")" -ge 3 ]
}

@test "mlx5: a DEVX object whose answer cannot be written is refused, and destroyed" {
	! lacking DEVX || skip "DEVX is left out"
	device_guest 'load; verbs devx_answer; unload'
}

@test "mlx5: a phase adjustment beyond the device's range is refused as such" {
	! lacking ptp-phase || skip "the kernel has no such call"
	device_guest 'load; verbs phase; unload'
}

on_5_10()
{
	needs_debian_kernel
	export KERNEL=5.10 CC=gcc-12 DRIVERS=backport
}

af_xdp() # STRIDING [drop]
{
	device_guest 'load; link_up; ethtool -G "$ETH" rx 128
		ethtool --set-priv-flags "$ETH" rx_striding_rq '"$1"'
		link_up; xsk "$ETH" $PEER '"${2:-}"'; settle; unload; check_slabs' --timeout 300
}

@test "mlx5: zero-copy AF_XDP receives and sends on both kinds of queue, from a short fill ring" {
	! lacking XSK || skip "AF_XDP is left out"
	af_xdp off drop
	af_xdp on
}

@test "mlx5: without the queue's fix, that breaks the legacy queue on 5.10" {
	on_5_10
	modules=$("$DEVICES/build-edited" 5.10 mlx5 "$TOP/tests/queue/unfix" mlx5-xsk-legacy-double-free)
	DRIVERS=$modules run af_xdp off drop
	[[ $output == *'xsk: '* || $output == *'the kernel warned'* ]]
}

@test "mlx5: without the other one, it breaks the striding queue" {
	on_5_10
	modules=$("$DEVICES/build-edited" 5.10 mlx5 "$TOP/tests/queue/unfix" mlx5-xsk-striding-double-free)
	DRIVERS=$modules run af_xdp on drop
	[[ $output == *'xsk: '* || $output == *'the kernel warned'* ]]
}

# A frame that has grown beyond the MTU fails where one does that finds the send queue full.
unsendable_frames()
{
	mkdir -p "$BATS_TEST_TMPDIR/root"
	clang -target bpf -O2 -Wall -Werror -idirafter /usr/include/x86_64-linux-gnu -c \
		-o "$BATS_TEST_TMPDIR/root/grow.o" -x c - <<-'EOF'
			#include <linux/bpf.h>
			static long (*const adjust_head)(struct xdp_md *, int) = (void *)BPF_FUNC_xdp_adjust_head;
			__attribute__((section("license"))) char licence_name[] = "GPL";
			__attribute__((section("xdp"))) int grow(struct xdp_md *context)
			{
				return adjust_head(context, -64) ? XDP_DROP : XDP_TX;
			}
		EOF
	# shellcheck disable=SC2016 # for the guest
	device_guest 'session() {
			load; link_up; ip link set $ETH xdpdrv object /grow.o section xdp; link_up
			ping -q -c $1 -i 0.002 -s 1472 -W 1 $PEER || true
			ethtool -S $ETH | grep rx_xdp_tx_err; link_down; unload
		}
		session 1; before=$(held-pages); session 300; check_pages $before' --add "$BATS_TEST_TMPDIR/root"
}

@test "mlx5: on 5.10 a frame that XDP cannot send back is freed, and is lost without the queue's fix" {
	on_5_10
	unsendable_frames
	grep 'rx_xdp_tx_err: 300$' "$LOGS/output"
	modules=$("$DEVICES/build-edited" 5.10 mlx5 "$TOP/tests/queue/unfix" mlx5-xdp-tx-leak)
	DRIVERS=$modules run unsendable_frames
	[[ $output == *'pages have leaked'* ]]
}
