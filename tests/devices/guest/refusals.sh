# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# Bad requests, which the oracle also gets. The device must work after them.

load
link_up
if [ "$RDMA" != no ]; then
	phase unprivileged
	verbs unprivileged bad_types bad_ports bad_sizes $REFUSALS
	phase root
	verbs bad_ports bad_sizes
fi

if [ "$NETDEV" != no ]; then
	phase channels
	# The ioctl, since the checks of the netlink interface have always been the core's.
	for none in "$(echo $FEW_CHANNELS | tr 1 0)" "$(echo $FEW_CHANNELS | sed s/1/0/)"; do
		if LD_PRELOAD=/test/no-genetlink.so command ethtool -L "$ETH" $none 2>/dev/null; then
			die "ethtool -L $none was accepted"
		fi
	done
	# Before 4.17 the drivers checked these.
	for too_many in "-L $ETH $(echo $FEW_CHANNELS | sed s/1/9999/)" "-G $ETH rx 999999"; do
		if LD_PRELOAD=/test/no-genetlink.so command ethtool $too_many 2>/dev/null; then
			die "ethtool $too_many was accepted"
		fi
	done
	has_carrier || die "the port is down"
	traffic udp $PEER 1500 64
fi
link_down
unload
check_slabs
