# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# Checked traffic, through every change that rebuilds the rings, and through XDP.

: "${MIB:=4}" "${DATAGRAMS:=2048}"

# Where a driver starts its send queues without waking them, what waits in the qdisc needs one more
# packet from each processor: TCP does not send it again.
wake="for cpu in 1 2; do taskset \$cpu ping -q -c 1 -W 1 $PEER >/dev/null || true; done"

# A change may take the link down, which makes the kernel forget its neighbours.
change() # COMMAND...
{
	echo "while streaming: $*"
	traffic tcp $PEER "$MIB" sh -ec "$*
		ip neighbour replace $PEER lladdr $PEER_MAC dev $ETH
		${QUEUES_ASLEEP:+$wake}"
}

carry() # MTU
{
	change ip link set "$ETH" mtu "$1"
	traffic udp $PEER "$1" "$DATAGRAMS"
	change ethtool -G "$ETH" $RINGS
	change ethtool -L "$ETH" $FEW_CHANNELS
	change ethtool -G "$ETH" $OTHER_RINGS
	change ethtool -L "$ETH" $MORE_CHANNELS
	traffic udp $PEER "$1" "$DATAGRAMS"
}

carry_ipv6()
{
	use_ipv6
	traffic tcp $PEER_IPV6 "$MIB"
	echo 1 >"/proc/sys/net/ipv6/conf/$ETH/disable_ipv6"
}

# The receiver polls the queue itself. Before 4.5 the driver has a part in that.
carry_polled()
{
	lacks core-busy-poll && [ -e /proc/sys/net/core/busy_poll ] || return 0
	for setting in /proc/sys/net/core/busy_poll /proc/sys/net/core/busy_read; do echo 50 >$setting; done
	traffic tcp $PEER 1
	for setting in /proc/sys/net/core/busy_poll /proc/sys/net/core/busy_read; do echo 0 >$setting; done
}

carry_xdp()
{
	# Before 4.12 there is only the driver's mode, and no flag for it.
	if lacks xdp-redirect; then
		change ip link set "$ETH" xdp object /test/xdp-plain.o section xdp
	else
		change ip link set "$ETH" xdpdrv object /test/xdp.o section xdp
	fi
	for action in "" drop tx "redirect near far" ${XDP_XMIT:+"redirect $ETH"}; do
		# A kernel's own driver may be from before it could redirect, and then warns.
		[ "${PARTLY:+${action%% *}}" != redirect ] || return 0
		[ "${action%% *}" != redirect ] || ! lacks xdp-redirect || return 0
		echo "XDP: ${action:-pass}"
		traffic udp $PEER 1500 "$DATAGRAMS" $action
	done
}

modprobe veth
# With no XPS map left, the kernel patches its send path at each change of the rings. QEMU 7.2 can go
# on running the breakpoint that this puts there for a moment, so another device keeps a map.
ip link add mapped numtxqueues 2 type veth peer unused
map=/sys/class/net/mapped/queues/tx-0/xps_cpus
[ ! -e $map ] || echo 1 >$map

session()
{
	load
	link_up
	# What is redirected to "near" comes in at "far", which has the port's address.
	ip link add near type veth peer far address "$(cat "/sys/class/net/$ETH/address")"
	ip link set far up
	lacks xdp-redirect || lacks xdp || ip link set far xdpdrv object /test/xdp.o section xdp
	ip link set near up
	"$@"
	ip link delete near
	link_down
	unload
}

everything()
{
	carry 9000
	carry 1500
	carry_ipv6
	carry_polled
	if lacks xdp; then
		echo "no program can be attached on this kernel"
		return
	fi
	# After a change of the rings, some drivers' buffers come from elsewhere.
	carry_xdp
	change ethtool -G "$ETH" $RINGS
	traffic udp $PEER 1500 "$DATAGRAMS" drop
	change ip link set "$ETH" "$(lacks xdp-redirect && echo xdp || echo xdpdrv)" off
	traffic udp $PEER 1500 "$DATAGRAMS"
	echo "carried $(cat "/sys/class/net/$ETH/statistics/rx_packets") frames since the last change"
}

# What the kernel allocates on first use is no leak.
phase warm-up
session traffic tcp $PEER 1
before=$(held-pages)
phase traffic
session everything
check_pages "$before"
check_slabs
