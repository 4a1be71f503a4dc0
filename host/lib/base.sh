# shellcheck shell=bash disable=SC2034 # the other parts use these variables
# Paths, kernels and records, for every script that runs on a host.
#
# A record is the pipeline's key=value report on one provider. Each kernel has,
# under /var/lib/rdma-backport/kernels/RELEASE:
#   report/PROVIDER     the outcome of the last attempt
#   installed/PROVIDER  the record of the modules that are in place
#   busy                the modules being moved; it outlives only an interrupted run

shopt -s nullglob
umask 022
export LC_ALL=C
PATH=$PATH:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

top=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd -P)
version=$(cat "$top/VERSION")
# Only host/inspect, which changes nothing, looks at another root.
root=${inspected_root-}
state=$root/var/lib/rdma-backport
cache=/var/cache/rdma-backport
kmods=/usr/lib/rdma-backport/kmod
retry="run rdma-backport-apply"

say()
{
	printf '%s\n' "$@" >&2
}

die()
{
	say "rdma-backport: $1" "${@:2}"
	exit 2
}

lock()
{
	mkdir -p "$state/kernels" && exec 9<"$state/kernels" || return
	flock -n 9 || { say "rdma-backport: waiting for another run to finish." && flock 9; }
}

# Headers alone, or what a removed kernel left behind, have no kernel/ folder.
kernels()
{
	local dir

	for dir in "$root"/lib/modules/*/kernel; do
		dir=${dir%/kernel}
		echo "${dir##*/}"
	done | sort -V
}

running_kernel()
{
	cat "$root/proc/sys/kernel/osrelease" 2>/dev/null
}

use_kernel() # RELEASE [HEADERS]
{
	kver=$1
	moddir=$root/lib/modules/$kver
	kdir=${2:-$moddir/build}
	[[ -z $root || $(readlink "$kdir") != /* ]] || kdir=$root$(readlink "$kdir")
	records=$state/kernels/$kver
	out=$cache/$kver
}

has_headers()
{
	[ -e "$kdir/include" ]
}

is_debian()
{
	[ -e "$root/etc/debian_version" ]
}

field() # KEY RECORD...
{
	[ $# = 1 ] || sed -n "s/^$1=//p" "${@:2}" 2>/dev/null
}

modules_of() # RECORD...
{
	field module "$@" | cut -f1 | sort -u
}

# The records in a folder that have a state.
records_in() # DIR STATE
{
	grep -lsx "state=$2" /dev/null "$1"/*
}

# A failed check leaves its message in $reason and $remedy.
because()
{
	reason=$1 remedy=$2
	return 1
}

record_outcome() # RECORD STATE
{
	printf 'state=%s\nreason=%s\nremedy=%s\n' "$2" "$reason" "$remedy" >"$1"
	# The disk may be too full for the record, and the admin must hear all the same.
	[ -s "$1" ] || say "${1##*/}: not installed on $kver: $reason" "$remedy"
}

# Gives $reason and $remedy to the providers that were built and cannot go in.
hold_back() # STATE
{
	local record

	for record in $(records_in "$records/report" built); do
		record_outcome "$record" "$1"
	done
}

# Names the providers that are not as configured, once for each cause. False if there is one.
tell()
{
	local record provider kept message
	local -A held=()

	for record in "$records"/report/*; do
		provider=${record##*/}
		[ "$(field state "$record")" != built ] || continue
		kept="the in-box driver"
		[ ! -e "$records/installed/$provider" ] || kept="the modules built earlier"
		message="kept $kept on $kver: $(field reason "$record" | sed 's/\.*$/./' &&
			field remedy "$record")"
		held[$message]+=", $provider"
	done
	for message in "${!held[@]}"; do
		say "${held[$message]#, }: $message"
	done
	[ ${#held[@]} = 0 ]
}

# shellcheck source=host/lib/config.sh
. "$top/host/lib/config.sh"
# shellcheck source=host/lib/checks.sh
. "$top/host/lib/checks.sh"
# shellcheck source=host/lib/tree.sh
. "$top/host/lib/tree.sh"
