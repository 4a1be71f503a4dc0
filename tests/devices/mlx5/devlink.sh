# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# What an admin does with devlink, whose interface to drivers changes with nearly every kernel.

shows() # PATTERN COMMAND...
{
	pattern=$1
	shift
	"$@" >/tmp/shown
	grep -qE "$pattern" /tmp/shown || die "no '$pattern' from $*: $(cat /tmp/shown)"
}

dev=pci/$PCI
load
link_up

phase show
shows "driver mlx5_core" devlink dev info $dev
shows "type eth netdev $ETH flavour physical" devlink port
shows "^p0$" cat "/sys/class/net/$ETH/phys_port_name"
shows "reporter fw_fatal" devlink health
shows "cqn" devlink health diagnose "$(devlink port | sed 's/: .*//')" reporter rx

phase parameters
devlink dev param set $dev name flow_steering_mode value dmfs cmode runtime
for enable in false true; do
	devlink dev param set $dev name enable_rdma value $enable cmode driverinit
	devlink dev reload $dev
	found=true
	exists /sys/class/infiniband/* || found=false
	[ $found = $enable ] || die "enable_rdma is $enable, to no effect"
done
await_devices

phase switchdev
for mode in switchdev legacy; do
	devlink dev eswitch set $dev mode $mode
	shows "mode $mode" devlink dev eswitch show $dev
	await_devices
	shows "type eth netdev $ETH flavour physical" devlink port
	link_up
	verbs pd cq >/dev/null
	link_down
done
link_up
traffic udp $PEER 1500 64

phase unload
unload
check_slabs
