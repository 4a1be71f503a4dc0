# shellcheck shell=sh disable=SC2034,SC2086 # link_up reads ETH, and no name has a space
# A subfunction's life, as an admin leads it with devlink.

dev=pci/$PCI

function_is() # STATE
{
	devlink port show "$port" | grep -q "state $1"
}

is_gone()
{
	! exists /sys/bus/auxiliary/devices/mlx5_core.sf.*
}

add_and_use()
{
	port=$(devlink port add $dev flavour pcisf pfnum 0 sfnum 7 | sed -n 's/: type .*//p')
	function_is "inactive opstate detached" || die "'$port' is not a new subfunction"
	devlink port function set "$port" hw_addr 02:00:00:00:00:07
	devlink port function set "$port" state active
	await function_is "active opstate attached"
	folder=$(echo /sys/bus/auxiliary/devices/mlx5_core.sf.*)
	[ "$(cat "$folder/sfnum")" = 7 ] || die "it has another number"
	await devlink dev show "auxiliary/${folder##*/}"
	# Where it starts in part, it waits for these.
	if devlink dev param show "auxiliary/${folder##*/}" name enable_eth | grep -q false; then
		for part in eth roce rdma; do
			devlink dev param set "auxiliary/${folder##*/}" name enable_$part value true cmode driverinit
		done
	fi
	devlink dev reload "auxiliary/${folder##*/}"
	await exists "$folder"/infiniband/mlx5_1
	settle
	ETH=$(ls "$folder/net")
	link_up
	traffic udp "$PEER" 1500 64
	RDMA_DEVICE=mlx5_1 verbs write >/dev/null
}

load
! devlink port add $dev flavour pcisf pfnum 0 sfnum 7 2>/dev/null || die "it came in legacy mode"
devlink dev eswitch set $dev mode switchdev
await_devices

phase deactivate
add_and_use
for other in $dev/65535 $dev/1 $dev/$((${port##*/} + 65536)); do
	! devlink port del "$other" 2>/dev/null || die "$other was deleted"
done
devlink port function set "$port" state inactive
await function_is "inactive opstate detached"
is_gone || die "its device has stayed"
devlink port del "$port"
! devlink port del "$port" 2>/dev/null || die "it was deleted twice"

phase delete
add_and_use
devlink port del "$port"
await is_gone
settle

phase unload
add_and_use
modprobe -r mlx5_ib
unbind
is_gone || die "its device has outlived its parent"
unload
check_slabs
