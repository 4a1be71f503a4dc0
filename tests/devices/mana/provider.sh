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
