# shellcheck shell=bash disable=SC2154 # shares its variables with base.sh
# DKMS's books. DKMS copies modules one by one over those in use, may skip some, and moves in-box
# ones away. So it gets only a receipt to install, and the drivers go through our transaction.

dkms_home=$(dkms_setting dkms_tree)
dkms_home=${dkms_home:-/var/lib/dkms}
dkms_home=$root${dkms_home#"$root"}/rdma-backport

# It has what depmod and DKMS read of a module, and no code.
make_receipt() # FILE
{
	as -o "$1" <<-END
		.section .modinfo,"a"
		.asciz "version=$version", "license=GPL"
		.asciz "description=Tells DKMS that rdma-backport's drivers are installed; not for loading"
		receipt: .byte 0
	END
}

is_on_dkms_books()
{
	local active=("$dkms_home/kernel-$kver"-*)

	[ ${#active[@]} != 0 ] && [[ $(readlink "${active[0]}") == "$version"/* ]]
}

# Takes the kernel out of the books, for every version of ours. The drivers stay.
# "dkms remove" would not do: it needs that version's source, and a build that was finished.
leave_dkms_books()
{
	receipts | xargs -r rm -f
	rm -rf "$dkms_home/kernel-$kver"-* "$dkms_home"/[0-9]*/"$kver"
}

enter_dkms_books()
{
	leave_dkms_books
	RDMA_BACKPORT_APPLY=1 dkms install -m rdma-backport -v "$version" -k "$kver" --force --no-depmod \
		>>"$records/build.log" 2>&1 9<&- ||
		say "rdma-backport: the drivers are installed, but 'dkms status' does not show them; see $records/build.log."
}

# An entry whose source is gone would fail DKMS's own hook, and so the next kernel.
close_dkms_books() # [VERSION-TO-KEEP]
{
	local dir link

	for dir in "$dkms_home"/[0-9]*; do
		[ "${dir##*/}" = "${1-}" ] || rm -rf "$dir"
	done
	for link in "$dkms_home"/kernel-*; do
		[ -e "$link" ] || rm -f "$link"
	done
	rmdir "$dkms_home" 2>/dev/null || true
}
