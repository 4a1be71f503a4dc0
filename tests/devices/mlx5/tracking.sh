# shellcheck shell=sh disable=SC2086 # filters are split on purpose
# Connection tracking in the switch. Only the device knows the way from chain 0 to chain 1, so the
# stack sees a packet there only if it is told where the packet has missed.

filter() # CHAIN PRIORITY FILTER
{
	tc filter add dev "$ETH" ingress chain $1 prio $2 protocol ip flower $3
}

has_counted() # CHAIN PRIORITY software|hardware
{
	tc -s filter show dev "$ETH" ingress chain $1 prio $2 >/tmp/shown
	grep -q "Sent $3 [1-9]" /tmp/shown
}

load
devlink dev eswitch set "pci/$PCI" mode switchdev
await_devices
link_up
ethtool -K "$ETH" hw-tc-offload on
tc qdisc add dev "$ETH" clsact
tc filter add dev "$ETH" egress protocol ip flower skip_hw ip_proto tcp action ct commit zone 1

phase refusals
for actions in "pedit ex munge ip src set 192.0.2.9 pipe action ct zone 1" "ct zone 1 pipe action ct zone 2"; do
	lacks tc-resume || break
	! filter 1 1 "skip_sw ip_proto tcp action $actions pipe action goto chain 2" 2>/tmp/shown ||
		die "'$actions' was accepted"
	grep -q "cannot offload ct" /tmp/shown || die "refused for another reason: $(cat /tmp/shown)"
done

phase tracking
filter 0 1 "skip_sw ip_proto tcp action goto chain 1"
filter 1 1 "ip_proto tcp ct_state -trk action pedit ex munge eth src set 02:00:00:00:00:09 pipe
	action ct zone 1 pipe action goto chain 2"
filter 2 1 "skip_sw ip_proto tcp ct_state +trk+est action goto chain 3"
tc filter show dev "$ETH" ingress chain 1 | grep -q " in_hw" || die "the filter is not offloaded"
traffic tcp "$PEER" 1 sleep 4
sleep 2
has_counted 2 1 hardware || die "the device has not taken the connection: $(cat /tmp/shown)"
has_counted 1 1 software || die "no packet has resumed in chain 1: $(cat /tmp/shown)"

phase unload
tc qdisc delete dev "$ETH" clsact
settle
unload
check_slabs
