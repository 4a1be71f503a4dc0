# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# The life of a device, once. The oracle test compares all that this prints.

# With PARTLY set, a step may fail: a kernel's own driver can be too old for it.
try() # COMMAND...
{
	"$@" || { [ -n "${PARTLY:-}" ] && echo "not supported: $*"; }
}

phase load
load
phase up
link_up

phase tools
if [ "$RDMA" != no ]; then
	try ibv_devinfo -v
	lacks rdma-netlink || rdma link
fi
if [ "$NETDEV" != no ]; then
	ip -color=never -brief link show "$ETH"
	ethtool -i "$ETH" | grep -E '^(driver|firmware-version|bus-info):'
	ethtool -g "$ETH" | grep -v n/a
	ethtool -l "$ETH"
	ethtool -k "$ETH" | grep -E ': on|: off$'
	ethtool -S "$ETH" | cut -d : -f 1
	phase settings
	try settings
	phase traffic
	traffic udp $PEER 1500 64
fi

for step in $VERBS; do
	phase "verbs-$step"
	try verbs "$step"
done
for step in $KVERBS; do
	# mlx5 from before 5.13 clears the old buffer at the new size, and oopses.
	[ "${PARTLY:+$DRIVER-$step}" != mlx5_core-cq_resize ] || continue
	phase "kverbs-$step"
	try kverbs "$step"
done

phase down
link_down
[ -z "$RAW_DEVICE" ] || export RDMA_DEVICE=$RAW_DEVICE
for step in $VERBS_WHEN_DOWN; do
	phase "verbs-$step"
	try verbs "$step"
done

phase unload
unload
check_slabs
