# shellcheck shell=sh disable=SC2034 # the harness reads these
MODULES="mlx4_core mlx4_en mlx4_ib" DRIVER=mlx4_core DEVICE=mlx4-model
# mlx4_en has a receive ring for each processor, and uses RSS only with more than one.
CPUS=2

VERBS="device port pd mr rereg cq cq_ex cq_resize cq_moderate ah rc uc ud mcast srq xrc"
KVERBS="device port pd dma_mr mr cq cq_resize rc ud srq ah"

case ${VARIANT:=eth} in
eth) VERBS="$VERBS mw raw wq_started ptp" ;;
managed)
	VERBS="$VERBS mw raw flow wq_started"
	APPEND=mlx4_core.log_num_mgm_entry_size=-1
	;;
vxlan) DEVICE=$DEVICE,vxlan=on APPEND=mlx4_core.log_num_mgm_entry_size=-1 ;;
ib) VERBS="$VERBS mw" DEVICE=$DEVICE,ib=on NETDEV=no ;;
vf) VERBS="$VERBS raw flow wq_started" DEVICE=$DEVICE,vf=on ;;
vf-ib) DEVICE=$DEVICE,vf=on,ib=on NETDEV=no ;;
*) echo "mlx4 has no variant '$VARIANT'" >&2 && exit 2 ;;
esac

RINGS="rx 256 tx 256" OTHER_RINGS="rx 512 tx 512"
FEW_CHANNELS="rx 1 tx 1" MORE_CHANNELS="rx 2 tx 2"
QUEUES_ASLEEP=yes

# A failed command can leave the value in place already, for which the ioctl's status is 80.
coalesce() # MICROSECONDS
{
	ethtool -C "$ETH" tx-usecs "$1" || [ $? = 80 ]
}

settings()
{
	ethtool "$ETH" | grep -E 'Speed|Duplex|Link detected|baseCR' &&
		ethtool -T "$ETH" | grep -E 'hardware|PTP' &&
		coalesce 24 &&
		ethtool -c "$ETH" | grep -E '^tx-(usecs|frames):' &&
		coalesce 16 && ethtool -a "$ETH" | grep X: &&
		ethtool -t "$ETH" online | grep PASS || return

	# A new RSS key stops and starts the port, whose commands fail in a stage of their own.
	[ -z "$FAULTY" ] && ! lacks rss-key || return 0
	# Unless told, trixie's ethtool fills a field that kernels before 6.8 insist is 0.
	[ "$USERLAND" = bookworm ] || set -- xfrm none
	ethtool -X "$ETH" hfunc toeplitz hkey "$(seq -s : 10 49)" "$@" && settle &&
		ethtool -x "$ETH" | sed '/^$/d; /transformation/,$d' && link_up
}

# The driver of a PF resets it when a command that gives memory back has failed.
fault_breaks_device() # OUTCOME
{
	case $VARIANT:$1 in
	vf*) false ;;
	*/HW2SW_* | */2RST_QP | */UNMAP_ICM | */SYNC_TPT) true ;;
	*) false ;;
	esac
}
