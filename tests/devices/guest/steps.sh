# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# What the guests' scripts are made of. provider.sh sets the variables, and may replace settle,
# link_up, link_down, after_failed_probe and fault_breaks_device; docs/devices.md lists them.

PCI=0000:00:10.0
PEER=192.0.2.2 PEER_MAC=02:00:00:00:00:fe PEER_IPV6=2001:db8::2

die()
{
	echo "FAILED: $*"
	exit 1
}

lacks() # WHAT, as ../kernel-lacks names it
{
	case " $LACKS " in
	*" $1 "*) true ;;
	*) false ;;
	esac
}

phase()
{
	echo "== $1"
	modelctl phase "$1"
}

await() # COMMAND...
{
	tries=0
	until "$@"; do
		[ $((tries += 1)) -lt 2400 ] || die "waited in vain for: $*"
		sleep 0.05
	done
}

exists()
{
	[ -e "$1" ]
}

settle()
{
	modelctl quiet
}

has_devices()
{
	[ "$RDMA" = no ] || exists /sys/class/infiniband_verbs/uverbs* || return
	[ "$NETDEV" = no ] || exists /sys/bus/pci/devices/$PCI/net/*
}

await_devices()
{
	await has_devices
	settle
	set -- /sys/bus/pci/devices/$PCI/net/*
	ETH=${1##*/}
}

load()
{
	modprobe -a $MODULES
	await_devices
}

unload()
{
	modprobe -r $BACKWARDS
	modelctl left
}

bind()
{
	echo $PCI >/sys/bus/pci/drivers/$DRIVER/bind
}

unbind()
{
	[ ! -e /sys/bus/pci/devices/$PCI/driver ] || echo $PCI >/sys/bus/pci/drivers/$DRIVER/unbind
}

has_carrier()
{
	read -r state <"/sys/class/net/$ETH/operstate" && [ "$state" = up ]
}

link_up()
{
	[ "$NETDEV" != no ] || return 0
	ip link set "$ETH" up || return
	# After a failed command the carrier may never come.
	[ -n "$FAULTY" ] || await has_carrier
	settle
	ip -batch - <<-EOF || return
		address replace 192.0.2.1/24 dev $ETH
		neighbour replace $PEER lladdr $PEER_MAC dev $ETH
	EOF
	settle
}

use_ipv6()
{
	echo 0 >"/proc/sys/net/ipv6/conf/$ETH/disable_ipv6"
	ip address add 2001:db8::1/64 dev "$ETH" nodad
	ip neighbour replace $PEER_IPV6 lladdr $PEER_MAC dev "$ETH"
}

link_down()
{
	[ "$NETDEV" != no ] || return 0
	ip address flush dev "$ETH"
	settle
	ip link set "$ETH" down
	settle
}

# Changes and shows the settings of the netdev that not every provider has.
settings()
{
	true
}

kverbs()
{
	[ $# != 0 ] || return 0
	verdict=0
	echo "$*" >/sys/module/kverbs/parameters/run || verdict=1
	# Before 4.14 the kernel adds an empty line.
	sed '/^$/d' /sys/module/kverbs/parameters/run
	return $verdict
}

# The slack covers the kernel's caches of page fragments, and is less than the smallest ring.
# A drop beyond it shows that the first count was too high, which would hide a leak.
check_pages() # HELD_BEFORE [LOADS]
{
	slack=48 kept=0
	# That core keeps mlx4_ib's struct from each load.
	[ "$RDMA" = no ] || ! lacks device-release || kept=$((32 * ${2:-1}))
	for _ in 1 2 3 4 5; do
		held=$(held-pages) || die "the pages could not be counted"
		grown=$((${held%,*} - ${1%,*} - kept))
		# 5.10's counter of slab pages gains some with each load of mlx4 that no cache holds.
		[ $grown -ge -$slack ] || grown=$((${held#*,} - ${1#*,} - kept))
		[ $grown -gt $slack ] || break
	done
	echo "pages held: $grown more than before"
	[ $grown -le $slack ] || die "pages have leaked"
	[ $grown -ge -$slack ] || die "the first count of pages cannot be trusted"
}

# Slab debugging looks at an object's red zones when it is freed, or when asked.
check_slabs()
{
	for cache in /sys/kernel/slab/kmalloc-*; do
		echo 1 >"$cache/validate"
	done
}

after_failed_probe()
{
	modelctl reset
}

# Whether the fault test must bind the device anew after OUTCOME in a verbs step.
fault_breaks_device() # OUTCOME
{
	false
}

# shellcheck source=/dev/null
. /test/provider.sh

if [ "$(uname -m)" != x86_64 ] || lacks kverbs; then KVERBS=; fi
VERBS=$(for step in $VERBS; do lacks "verbs-$step" || echo "$step"; done)
if [ "$DRIVER" = mana ] && lacks driver-ids; then export LD_PRELOAD=/test/match-by-pci.so; fi
if lacks extended-verbs; then export LD_PRELOAD=/test/no-extended-verbs.so; fi
# The oracle's kernel has the newer interface, whose answers ethtool prints in another way.
if lacks ethtool-netlink; then
	ethtool()
	{
		LD_PRELOAD=/test/no-genetlink.so command ethtool "$@"
	}
fi
BACKWARDS=
for module in $MODULES; do
	BACKWARDS="$module $BACKWARDS"
done

# Where no firmware has done it, modelctl's function must be switched on.
echo 1 >/sys/bus/pci/devices/0000:00:1d.0/enable
trap 'modelctl phase poweroff' EXIT

# IPv6 would configure itself from timers, at no fixed point of the log.
echo 1 >/proc/sys/net/ipv6/conf/default/disable_ipv6
ip link set lo up
modprobe -a ib_uverbs $OTHER_MODULES ${KVERBS:+kverbs}
