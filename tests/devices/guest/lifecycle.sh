# shellcheck shell=sh disable=SC2086 # the provider's lists are split on purpose
# Users that die, a device that goes while in use, and modules that come and go.

hold_objects()
{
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
verbs $VERBS >/dev/null
resources=$(rdma resource)
hold_objects
[ "$(rdma resource)" != "$resources" ] || die "the holder has no objects"
kill -9 $holder
wait $holder || [ $? = 137 ]
[ "$(rdma resource)" = "$resources" ] || die "objects outlive their process"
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
unbind
modelctl left
[ "$NETDEV" = no ] || { kill $streamer && wait $streamer; } || true
# The holder's calls now fail, which it reports with status 1.
exec 3>&-
wait $holder || [ $? = 1 ]
bind
await_devices
link_up
verbs $VERBS >/dev/null
unload

phase reload
# By the end of this, what the killed processes left has been freed.
load
unload
before=$(held-pages)
: "${RELOADS:=50}"
for _ in $(seq "$RELOADS"); do
	load
	verbs pd >/dev/null
	unload
done
echo "loaded and unloaded $RELOADS times"
check_pages "$before"
check_slabs
