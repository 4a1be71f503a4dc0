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
shows "type eth netdev $ETH flavour physical" devlink port
if ! lacks devlink-health; then
	shows "driver mlx5_core" devlink dev info $dev
	shows "reporter fw_fatal" devlink health
	owner=$(devlink port | sed 's/: .*//')
	! lacks devlink-ports || owner=$dev
	shows "cqn" devlink health diagnose "$owner" reporter rx
fi
# The port's name goes into the interface's, which must stay what the in-box driver gives.
if lacks devlink-ports; then
	! cat "/sys/class/net/$ETH/phys_port_name" 2>/dev/null || die "the port has a name"
else
	shows "^p0$" cat "/sys/class/net/$ETH/phys_port_name"
fi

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
modes="switchdev legacy"
case " $ACCEPT_LOSS " in *" SWITCHDEV "*)
	modes=
	! devlink dev eswitch set $dev mode switchdev 2>/dev/null || die "switchdev mode was not refused"
	;;
esac
for mode in $modes; do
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
