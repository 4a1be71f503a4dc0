# shellcheck shell=sh disable=SC2086,SC2015 # lists are split on purpose, and "die" is for any failure
# Debian's RDMA programs, with both ends on the one port. PROGRAMS names those to run.

SELF=192.0.2.1

is_listening() # PORT
{
	grep -qs ":$(printf %04X "$1") 0*:0000 0A" /proc/net/tcp /proc/net/tcp6
}

has_listener()
{
	if lacks rdma-resources; then
		# The server then waits for a request in rdma_ucm.
		grep -qs ucma_get_event /proc/[0-9]*/task/*/wchan && sleep 1
		return
	fi
	rdma resource show cm_id | grep -q LISTEN
}

serves() # CHECK...
{
	kill -0 $! 2>/dev/null || die "the server has ended: $(cat /tmp/server)"
	"$@"
}

# Runs COMMAND as the server, and again as the client. Both must print the PATTERN.
pair() # PATTERN COMMAND...
{
	pattern=$1
	shift
	timeout 60 "$@" >/tmp/server 2>&1 &
	await serves is_listening 18515
	timeout 60 "$@" 127.0.0.1 >/tmp/client 2>&1 && wait $! && grep -q "$pattern" /tmp/client &&
		grep -q "$pattern" /tmp/server || die "$*: $(cat /tmp/server /tmp/client)"
	echo "ran: $*"
}

pingpong() # KIND OPTION...
{
	kind=$1
	shift
	pair '^50 iters in' "ibv_${kind}_pingpong" ${RDMA_DEVICE:+-d $RDMA_DEVICE} $GID_OPTION -n 50 -c "$@"
}

perftest() # KIND SIZE
{
	pair "^ $2  *20 " "ib_$1_bw" ${RDMA_DEVICE:+-d $RDMA_DEVICE} ${GID:+-x $GID} -F -n 20 -s "$2" \
		-t 8 -Q 1
}

perftest_by_cm() # KIND SIZE
{
	pattern="^ $2  *20 " reads=
	# It would ask to send as many reads as the device can take, which may be more than it can send.
	[ "$1" != read ] || reads="-o 4"
	set -- "ib_$1_bw" ${RDMA_DEVICE:+-d $RDMA_DEVICE} -R -F -n 20 -s "$2" -t 8 -Q 1 $reads
	timeout 60 "$@" >/tmp/server 2>&1 &
	await serves has_listener
	timeout 60 "$@" $SELF >/tmp/client 2>&1 && wait $! && grep -q "$pattern" /tmp/client ||
		die "$*: $(cat /tmp/server /tmp/client)"
	echo "ran: $*"
}

# It compares what it has read and written back.
run_rping()
{
	timeout 60 rping -s -a $SELF -C 20 -S 5000 -V >/tmp/server 2>&1 &
	await serves has_listener
	timeout 60 rping -c -a $SELF -C 20 -S 5000 -V -v >/tmp/client 2>&1 && wait $! &&
		[ "$(grep -c '^ping data' /tmp/client)" = 20 ] ||
		die "rping: $(cut -c -80 /tmp/server /tmp/client)"
	echo "ran: rping"
}

export_disk() # DEVICE
{
	mkdir "$SUBSYSTEM" "$SUBSYSTEM/namespaces/1" "$TARGET_PORT"
	echo 1 >"$SUBSYSTEM/attr_allow_any_host"
	printf %s "$1" >"$SUBSYSTEM/namespaces/1/device_path"
	echo 1 >"$SUBSYSTEM/namespaces/1/enable"
	for setting in adrfam=ipv4 trtype=rdma traddr=$SELF trsvcid=4420; do
		echo "${setting#*=}" >"$TARGET_PORT/addr_${setting%=*}"
	done
	ln -s "$SUBSYSTEM" "$TARGET_PORT/subsystems/disk"
}

# The kernel's own users: fast registration, remote invalidation and the draining of queues.
run_nvme()
{
	SUBSYSTEM=/config/nvmet/subsystems/disk TARGET_PORT=/config/nvmet/ports/1
	modprobe -a nvmet-rdma nvme-rdma
	modprobe brd rd_nr=1 rd_size=4096
	mkdir -p /config /disk && mount -t configfs none /config && mount -t tmpfs none /disk
	dd if=/dev/urandom of=/disk/data bs=64k count=64 2>/dev/null
	export_disk /dev/ram0
	echo "transport=rdma,traddr=$SELF,trsvcid=4420,nqn=disk,nr_io_queues=1" >/dev/nvme-fabrics
	await exists /dev/nvme0n1
	dd if=/disk/data of=/dev/nvme0n1 bs=4k count=16 oflag=direct 2>/dev/null
	dd if=/disk/data of=/dev/nvme0n1 bs=64k skip=1 seek=1 conv=fsync 2>/dev/null
	sum=$(sha256sum </disk/data)
	[ "$(dd if=/dev/ram0 bs=1M iflag=direct 2>/dev/null | sha256sum)" = "$sum" ] ||
		die "the target has other data"
	[ "$(dd if=/dev/nvme0n1 bs=1M iflag=direct 2>/dev/null | sha256sum)" = "$sum" ] ||
		die "the host reads other data"
	echo 1 >/sys/class/nvme/nvme0/delete_controller
	rm "$TARGET_PORT/subsystems/disk"
	echo "ran: nvme-rdma"
}

# The last with the port's IPv4 address, which is RoCE v2's where there is one.
find_gid()
{
	GID=$(grep -l ':ffff:c000:0201$' /sys/class/infiniband/*/ports/1/gids/? 2>/dev/null | tail -n 1)
	GID=${GID##*/}
	# There the only GID holds the MAC address.
	[ "$NETDEV" = no ] || ! lacks ip-gids || GID=0
	[ "$NETDEV" = no ] || [ -n "$GID" ]
}

load
link_up
await find_gid
GID_OPTION=${GID:+-g $GID}
modprobe rdma_ucm
for program in $PROGRAMS; do
	phase "$program"
	case $program in
	rc) pingpong rc -s 10000 -e && pingpong rc -s 32 ;;
	uc) pingpong uc -e ;;
	ud) pingpong ud -s 512 -e ;;
	srq) pingpong srq -q 4 -e ;;
	send | read | write) perftest "$program" 65536 ;;
	cm-*) perftest_by_cm "${program#cm-}" 65536 ;;
	own-rdma-core) export LD_LIBRARY_PATH=/opt/rdma-core/lib ;;
	atomic) perftest atomic 8 ;;
	rping) run_rping ;;
	nvme) run_nvme ;;
	pyverbs)
		mkdir -p /dev/shm && mount -t tmpfs none /dev/shm
		run-pyverbs "${TESTS:-.}" --dev "$(ls /sys/class/infiniband)" ${GID:+--gid $GID}
		;;
	*) die "no program named $program" ;;
	esac
done
phase unload
link_down
unload
check_slabs
