# shellcheck shell=sh
# Checked TCP over IPv6, in packets of more than 64 KiB.

load
ip link set "$ETH" mtu 9000 gso_max_size 120000
link_up
use_ipv6
# So that their size depends neither on the rate nor on how far the window has grown.
echo 13 >/proc/sys/net/ipv4/tcp_min_tso_segs
echo 4096 2097152 2097152 >/proc/sys/net/ipv4/tcp_rmem
ip route add "$PEER_IPV6" dev "$ETH" initcwnd 64 initrwnd 64
traffic tcp "$PEER_IPV6" 16
link_down
unload
