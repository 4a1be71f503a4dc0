# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# The life of a device, once. The oracle test compares all that this prints.

phase load
load
phase up
link_up

phase tools
ibv_devinfo -v
rdma link
if [ "$NETDEV" != no ]; then
	ip -color=never -brief link show "$ETH"
	ethtool -i "$ETH" | grep -E '^(driver|firmware-version|bus-info):'
	ethtool -g "$ETH" | grep -v n/a
	ethtool -l "$ETH"
	ethtool -k "$ETH" | grep -E ': on|: off$'
	ethtool -S "$ETH" | cut -d : -f 1
	phase settings
	settings
	phase traffic
	traffic udp $PEER 1500 64
fi

for step in $VERBS; do
	phase "verbs-$step"
	verbs "$step"
done
for step in $KVERBS; do
	phase "kverbs-$step"
	kverbs "$step"
done

phase down
link_down
for step in $VERBS_WHEN_DOWN; do
	phase "verbs-$step"
	verbs "$step"
done

phase unload
unload
check_slabs
