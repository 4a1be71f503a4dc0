# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# Users that die, a device that goes while in use, and modules that come and go.

# Where the kernel lists no objects, the model alone tells of those that are left.
resources()
{
	lacks rdma-resources || rdma resource
}

use() # STEP...
{
	[ "$RDMA" = no ] || verbs "$@" >/dev/null
}

# The holder's calls may fail by now, which it reports with status 1.
release_objects()
{
	exec 3>&-
	[ -z "$holder" ] || wait $holder || [ $? = 1 ]
	holder=
}

hold_objects()
{
	[ "$RDMA" != no ] || return 0
	rm -f /tmp/input /tmp/held
	mkfifo /tmp/input
	verbs hold ${HOLD:-$VERBS} </tmp/input >/tmp/held &
	holder=$!
	exec 3>/tmp/input
	await grep -qs holding /tmp/held
	! grep failed /tmp/held || die "could not make the objects"
}

phase death
load
link_up
use $VERBS
before=$(resources)
hold_objects
lacks rdma-resources || [ "$(resources)" != "$before" ] || die "the holder has no objects"
[ -z "$holder" ] || { kill -9 $holder && wait $holder; } || [ $? = 137 ]
[ "$(resources)" = "$before" ] || die "objects outlive their process"
unbind
modelctl left

phase unbind
bind
await_devices
link_up
hold_objects
[ -z "$KVERBS" ] || kverbs hold $KVERBS >/dev/null
if [ "$NETDEV" != no ]; then
	traffic tcp $PEER 1000000 2>/dev/null 3>&- &
	streamer=$!
	await grep -qE '^[0-9]{7}' "/sys/class/net/$ETH/statistics/rx_bytes"
fi
# There ib_uverbs waits for its users.
! lacks hot-unplug || release_objects
unbind
modelctl left
[ "$NETDEV" = no ] || { kill $streamer && wait $streamer; } || true
release_objects
bind
await_devices
link_up
use $VERBS
unload

phase reload
# By the end of this, what the killed processes left has been freed.
load
unload
before=$(held-pages)
: "${RELOADS:=50}"
for _ in $(seq "$RELOADS"); do
	load
	use pd
	unload
done
echo "loaded and unloaded $RELOADS times"
check_pages "$before" "$RELOADS"
check_slabs
