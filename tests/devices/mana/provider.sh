# shellcheck shell=sh disable=SC2034 # the harness reads these
MODULES="mana mana_ib" DRIVER=mana DEVICE=mana-model

# mana_ib has no SRQs and no AHs. It makes no objects for the kernel, which it tells ib_core.
VERBS="device port pd mr mr_data cq rc_unqueried"
KVERBS="device port"
# These take the port from the netdev.
VERBS_WHEN_DOWN="raw_send raw_rss"

RINGS="rx 128 tx 128" OTHER_RINGS="rx 512 tx 512"
FEW_CHANNELS="combined 1" MORE_CHANNELS="combined 2"
XDP_XMIT=yes

# From 6.18 it has a connection manager and events, and a second RDMA device for the raw QPs.
case ${SERIES:-6.12} in
6.1[02]) ;;
*)
	GENERATION=newer
	export RDMA_DEVICE=mana_0
	RAW_DEVICE=manae_0
	# The oracle's kernel wants a newer compiler than Debian 12's. rdma_cm is the test of the kernel's verbs.
	KVERBS=
	REFUSALS=late_failure

	# The driver would remove the function ten seconds later, and scan for it again.
	after_failed_probe()
	{
		modprobe -r mana_ib mana
		modelctl reset
		load
		unbind
	}
	;;
esac

case " ${LACKS:-} " in
*" mana-rdma "*) MODULES=mana RDMA=no VERBS='' KVERBS='' VERBS_WHEN_DOWN='' ;;
esac
