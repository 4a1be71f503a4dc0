# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# Both kinds of receive queue on one device, with frames of one buffer and of several under XDP.

counter() # NAME
{
	ethtool -S "$ETH" | awk -v name="$1:" '$1 == name { print $2 }'
}

with_xdp() # MTU SECTION ACTION...
{
	mtu=$1
	ip link set "$ETH" mtu "$mtu"
	ip link set "$ETH" xdpdrv object /test/xdp.o section "$2"
	link_up
	shift 2
	dropped=$(counter rx_xdp_drop)
	for action in "" "$@"; do
		echo "striding $striding, MTU $mtu, XDP: ${action:-pass}"
		traffic udp $PEER "$mtu" 1024 $action
	done
	[ "$(counter rx_xdp_drop)" = $((dropped + 512)) ] || die "the driver counted other drops"
	ip link set "$ETH" xdpdrv off
}

both_queues()
{
	# Small rings, so that every page is used many times.
	ethtool -G "$ETH" rx 128
	for striding in off on; do
		ethtool --set-priv-flags "$ETH" rx_striding_rq $striding
		# Linux 6.1 cannot redirect a frame of several buffers.
		lacks xdp-frags || with_xdp 9000 xdp.frags drop tx
		with_xdp 1500 xdp drop tx "redirect $ETH"
	done
}

session()
{
	load
	link_up
	"$@"
	link_down
	unload
}

striding=on
phase warm-up
session with_xdp 1500 xdp drop
before=$(held-pages)
phase rings
session both_queues
check_pages "$before"
check_slabs
