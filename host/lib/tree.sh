# shellcheck shell=bash disable=SC2154 # shares its variables with base.sh
# One kernel's module tree and initramfs, whether DKMS or a kmod package fills them.

# The module files that the kernel's own package did not bring: all, or those named.
added_modules() # [MODULE...]
{
	local IFS='|'
	local names="${*:-[^/]*}"

	# Like depmod, it skips any folder named build.
	find "$moddir/" \( -path "$moddir/kernel" -o -name build \) -prune -o \
		-name '*.ko*' ! -type d -print 2>/dev/null |
		grep -E "/(${names//[_-]/[_-]})\.ko(\.gz|\.xz|\.zst)?\$"
}

is_ours() # FILE
{
	[ -n "$(modinfo -F rdma_backport "$1" 2>/dev/null)" ]
}

# Weak links count too: weak-modules makes them whatever dkms.conf says.
our_files()
{
	local file

	for file in $(added_modules); do
		! is_ours "$file" || echo "$file"
	done
}

# Also takes what an interrupted copy left too short to be recognised.
delete_our_files()
{
	local file dir

	for file in $(our_files); do
		rm -f "$file"
	done
	# shellcheck disable=SC2046 # a list of names
	[ ! -s "$records/busy" ] || for file in $(added_modules $(cat "$records/busy")); do
		modinfo "$file" >/dev/null 2>&1 || rm -f "$file"
	done
	for dir in "$moddir"/updates/{dkms,rdma-backport,}; do
		is_debian || ! rpm -qf "$dir" >/dev/null 2>&1 || continue
		rmdir "$dir" 2>/dev/null
	done
	rm -rf "$records/installed"
}

# Does modprobe take each of these files, or its equal, for the module of that name?
resolves_to() # FILE...
{
	local file

	[ $# != 0 ] || return
	for file; do
		cmp -s "$file" "$(modinfo -k "$kver" -n "$(basename "$file" .ko)" 2>/dev/null)" || return
	done
}

initramfs_file()
{
	local file

	for file in "$root"/boot/{"initrd.img-$kver","initramfs-$kver.img","initrd-$kver"}; do
		[ ! -f "$file" ] || { echo "$file" && return; }
	done
	return 1
}

initramfs_command() # FILE
{
	if [[ $1 == */initrd.img-* && -x $root/usr/sbin/update-initramfs ]]; then
		echo "update-initramfs -u -k $kver"
	else
		echo "dracut --force ${1#"$root"} $kver"
	fi
}

# A kernel that is just arriving has none yet, and a later hook makes it.
refresh_initramfs()
{
	local file command

	file=$(initramfs_file) || return 0
	command=$(initramfs_command "$file")
	$command >&2 9<&- ||
		because "the initramfs could not be refreshed ($command failed)." \
			"Mend that (is /boot full?), then $retry."
}

run_depmod()
{
	depmod -a "$kver" || because "depmod failed." "Make room in $moddir, then $retry."
}

# From here to end_change, ^C or a lost connection must not leave half a set.
begin_change() # MODULE...
{
	trap '' INT HUP PIPE
	trap : TERM
	# shellcheck disable=SC2046 # a list of names
	set -- "$@" $(modules_of "$records"/installed/*) $(cat "$records/busy" 2>/dev/null)
	mkdir -p "$records" && printf '%s\n' "$@" | sort -u >"$records/busy.new" &&
		mv "$records/busy.new" "$records/busy"
}

# Running drivers are left alone: the admin may be logged in through them.
tell_reboot()
{
	local module

	[ "$kver" = "$(running_kernel)" ] || return 0
	while read -r module; do
		[[ -n $module && -e /sys/module/${module//-/_}/initstate ]] || continue
		say "A reboot is due: the drivers in memory are not those now on disk."
		if is_debian && [ -d /run ]; then
			touch /run/reboot-required
			grep -qsx rdma-backport /run/reboot-required.pkgs ||
				echo rdma-backport >>/run/reboot-required.pkgs
		fi
		return
	done <"$records/busy"
}

end_change()
{
	[ ! -e "$records/busy" ] || tell_reboot
	rm -f "$records/busy" "$records/busy.new"
	sync -f "$moddir" 2>/dev/null || sync
	trap - INT HUP PIPE TERM
}

# Ends a change with the in-box drivers. The busy mark stays if that fails.
settle_in_box()
{
	delete_our_files
	run_depmod && refresh_initramfs && end_change && return
	say "rdma-backport: $kver may not boot with working drivers: $reason" "$remedy"
	return 1
}

# Ends a change with our modules, once they are all in the tree.
settle_ours() # RECORDS FILE...
{
	run_depmod || return
	resolves_to "${@:2}" ||
		because "modprobe does not find the new modules, or they were not copied whole." \
			"Look for a full disk and at /etc/depmod.d, then $retry." || return
	rm -rf "$records/installed"
	cp -r "$1" "$records/installed" ||
		because "$records cannot be written." "Make room there, then $retry." || return
	refresh_initramfs && end_change
}

sign_module() # FILE
{
	local hash

	hash=$(sed -n 's/^CONFIG_MODULE_SIG_HASH="\(.*\)"/\1/p' "$kdir/.config")
	"$kdir/scripts/sign-file" "${hash:-sha256}" "${conf[SIGN_KEY]}" "${conf[SIGN_CERT]}" "$1"
}
