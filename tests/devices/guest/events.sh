# shellcheck shell=sh disable=SC2086,SC2153 # the provider's lists are split on purpose
# What a core driver has to pass on to its netdev and its RDMA device: link changes, errors and reloads.

port_is() # STATE
{
	if lacks rdma-resources; then
		grep -q " $1$" /sys/class/infiniband/*/ports/1/state
	else
		rdma link | grep -q "state $1 "
	fi
}

no_carrier()
{
	! has_carrier
}

works()
{
	link_up
	await port_is ACTIVE
	[ "$NETDEV" = no ] || traffic udp $PEER 1500 64
	verbs $VERBS >/dev/null
}

# The RDMA core numbers each device that it has ever had.
device_index()
{
	if lacks rdma-resources; then
		# Or sysfs each file.
		stat -c %i /sys/class/infiniband/* 2>/dev/null || true
	else
		rdma dev | cut -d : -f 1
	fi
}

is_new_device() # OLD_INDEX
{
	index=$(device_index)
	[ -n "$index" ] && [ "$index" != "$1" ]
}

load
works

phase cable
modelctl unplug
await port_is DOWN
[ "$NETDEV" = no ] || await no_carrier
modelctl plug
await port_is ACTIVE
works

if [ "$NETDEV" != no ]; then
	phase address
	ip link set "$ETH" address 02:00:00:00:00:77 promisc on
	works
	ip link set "$ETH" promisc off
fi

phase reload
# Two seconds after a link comes up, the core sends the subnet manager a query. A reload waits for it.
[ "$NETDEV" != no ] || sleep 3
if ! lacks devlink-reload; then
	old=$(device_index)
	devlink dev reload pci/$PCI
	is_new_device "$old"
	await_devices
	works
fi

phase crash
old=$(device_index)
[ -z "$KVERBS" ] || kverbs hold $KVERBS >/dev/null
modelctl crash
await is_new_device "$old"
await_devices
works

phase unload
unload
check_slabs
