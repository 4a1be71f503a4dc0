# shellcheck shell=sh disable=SC2034 # the harness reads these
# VARIANT is eth or ib (a ConnectX-5 PF), vf or ib-vf, cx4 (a ConnectX-4 PF on Ethernet), or the
# ConnectX-5 with one more feature: vxlan, meters, memic, embedded, implicit, tracking, dual
# or subfunctions.
MODULES="mlx5_core mlx5_ib" DRIVER=mlx5_core MODEL_INCLUDE=include/linux/mlx5

# The default profile fills a cache of some thousand memory keys in the background.
APPEND="mlx5_core.prof_sel=${PROFILE:-1}"
# Work queues send commands beside the process that caused them.
UNORDERED="load up down unload"
# One of them sends the address lists once or twice, as the scheduler has it.
REPEATED="up MODIFY_NIC_VPORT_CONTEXT"

VERBS="device port pd mr rereg mw cq cq_ex cq_resize cq_moderate ah rc uc ud mcast srq xrc"
VERBS="$VERBS rate dct write odp clock"
KVERBS="device port pd dma_mr mr cq cq_resize rc ud srq ah"

RINGS="rx 256 tx 256" OTHER_RINGS="rx 1024 tx 1024"
FEW_CHANNELS="combined 1" MORE_CHANNELS="combined 2"
XDP_XMIT=yes QUEUES_ASLEEP=yes

# Before Linux 6.8 trixie's ethtool -X needs this, which bookworm's does not know.
[ "${USERLAND:-}" = bookworm ] || NO_TRANSFORM="xfrm none"

pause_frames()
{
	ethtool -A "$ETH" rx on && ethtool -a "$ETH" && ethtool -A "$ETH" rx off
}

# shellcheck disable=SC2086 # two words or none
steer_to_context()
{
	ethtool -X "$ETH" context new hkey "$(seq -s : 50 89)" $NO_TRANSFORM &&
		ethtool -x "$ETH" context 1 | grep . && ethtool -K "$ETH" ntuple on &&
		ethtool -N "$ETH" flow-type udp4 dst-port 9 context 1 loc 1 && ethtool -n "$ETH" &&
		ethtool -N "$ETH" delete 1 && ethtool -K "$ETH" ntuple off &&
		ethtool -X "$ETH" context 1 delete $NO_TRANSFORM
}

# It leaves them as it found them.
# shellcheck disable=SC2086 # two words or none
settings()
{
	ethtool "$ETH" | grep -E 'Speed|Duplex|Link detected|baseCR' &&
		ethtool -T "$ETH" | grep -E 'hardware|PTP' && ethtool --show-priv-flags "$ETH" &&
		{ [ "$VARIANT" = vf ] || pause_frames; } &&
		ethtool -X "$ETH" hkey "$(seq -s : 10 49)" $NO_TRANSFORM && ethtool -x "$ETH" | grep . &&
		{ lacks rss-contexts || steer_to_context; }
}

# A failure leaves the settings half changed, and only a device's first user tests write combining.
fault_breaks_device() # OUTCOME
{
	case $1 in
	*settings/* | *tools/*) true ;;
	*) false ;;
	esac
}

case ${VARIANT:-eth} in
eth) DEVICE=mlx5-model VERBS="$VERBS devx raw flow wq" ;;
vxlan | meters | memic | embedded | implicit | tracking) DEVICE=mlx5-model,$VARIANT=on ;;
dual) DEVICE="mlx5-model,dual=on,addr=10.1 -device mlx5-model,dual=on,multifunction=on" ;;
subfunctions)
	DEVICE="mlx5-model,vf=on,hidden=on,addr=10.1 -device mlx5-model,subfunctions=on,multifunction=on"
	;;
vf) DEVICE=mlx5-model,vf=on VERBS="$VERBS devx raw flow wq" ;;
cx4) DEVICE=mlx5-model,chip=4 VERBS="$VERBS raw flow wq" ;;
ib) DEVICE=mlx5-model,link=ib ;;
ib-vf) DEVICE=mlx5-model,link=ib,vf=on ;;
*) echo "mlx5 has no variant '$VARIANT'" >&2 && exit 2 ;;
esac

case ${VARIANT:-eth} in ib*)
	# IPoIB makes its queues with mlx5_core. With no subnet manager it never gets a carrier.
	NETDEV=no OTHER_MODULES=ib_ipoib VERBS="$VERBS devx"

	link_up()
	{
		ip link set ib0 up && settle
	}

	link_down()
	{
		ip link set ib0 down && settle
	}
	;;
esac

# 4.4's own driver knows no later chip, and has RDMA only on InfiniBand.
case " ${LACKS:-} " in *" mlx5-roce "*)
	DEVICE=$DEVICE,chip=4
	[ "${NETDEV:-}" = no ] || RDMA=no VERBS=
	;;
esac

without_step() # LOSS STEP
{
	case " ${ACCEPT_LOSS:-} ${LACKS:-} " in *" $1 "*) VERBS=$(echo "$VERBS " | sed "s/ $2 / /") ;; esac
}

without_step ODP odp
without_step DEVX devx
