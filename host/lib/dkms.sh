# shellcheck shell=bash disable=SC2154 # shares its variables with base.sh
# What DKMS keeps of ours, and how to get it back.

dkms_home=$(sed -n 's/^ *dkms_tree=["'\'']*\([^"'\'' ]*\).*/\1/p' /etc/dkms/framework.conf \
	/etc/dkms/framework.conf.d/*.conf 2>/dev/null | tail -n 1)
dkms_home=${dkms_home:-/var/lib/dkms}/rdma-backport

# DKMS 3.2, and every DKMS outside Debian, moves the in-box modules away. They go
# straight back: depmod prefers ours anyway, the next build is verified against
# them, and the kernel's package stays whole, so that no removal has to restore it.
restore_originals()
{
	local file name place

	for file in "$dkms_home/original_module/$kver"/*/*.ko{,.gz,.xz,.zst}; do
		[ -f "$file" ] || continue
		name=${file##*/}
		place=$(grep -m 1 "^kernel/.*/${name%.ko*}\.ko" "$moddir/modules.order") || continue
		place=$moddir/${place%/*}/$name
		# A copy from another file system may have been cut short.
		[ -e "$place" ] || { mkdir -p "${place%/*}" && cp -p "$file" "$place.new" &&
			mv "$place.new" "$place"; } || { rm -f "$place.new" && return 1; }
	done
	rm -rf "$dkms_home/original_module/$kver"
	rmdir "$dkms_home/original_module" 2>/dev/null || true
}

quiet_dkms() # ACTION VERSION OPTION...
{
	RDMA_BACKPORT_APPLY=1 dkms "$1" -m rdma-backport -v "$2" "${@:3}" 9<&- 2>&1
}

# Takes the kernel out of DKMS's books, for every version of ours, whole or not.
dkms_forget()
{
	local dir

	restore_originals || say "rdma-backport: in-box modules are left in $dkms_home/original_module."
	for dir in "$dkms_home"/*/"$kver"; do
		[[ -d $dir && $dir != */original_module/* ]] || continue
		dir=${dir%/*}
		quiet_dkms remove "${dir##*/}" -k "$kver" --no-depmod >/dev/null
		# DKMS cannot remove a build that it did not finish.
		rm -rf "${dir:?}/$kver"
	done
	rm -f "$dkms_home/kernel-$kver"-*
}
