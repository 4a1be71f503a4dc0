#!/usr/bin/env bats
# The kmod package in guests that really enforce signatures. It is signed with the key of
# OVMF's published test firmware, which only the second guest trusts.

load ../../lib/common
load ../system

boot() # GUEST-OPTION... <SCRIPT
{
	local files=$BATS_TEST_TMPDIR/files userland

	dpkg-deb -x "$(packaged kmods)"/*.deb "$files"
	mkdir -p "$files/usr/src/rdma-backport-$(cat "$TOP/VERSION")"
	cp -r "$files"/usr/lib/rdma-backport/kmod/*/{VERSION,mk,src} "$TOP/host" "$files"/usr/src/rdma-backport-*
	userland=$(guest-userland bookworm bash openssl grep findutils util-linux coreutils diffutils sed \
		/usr/bin/{bash,openssl,grep,find,xargs,flock,diff,sort,install,basename,paste,tail} /bin/{cp,ln,mv,sed,sync})
	guest --kernel 6.1 --modules "mana ib_uverbs efivarfs" --userland "$userland" --add "$files" \
		--program "$RB" "$@" -
}

@test "guest: with an untrusted key ours are refused, and the in-box driver loads" {
	boot --append module.sig_enforce=1 <<'END'
kmod=/usr/lib/rdma-backport/kmod/$(uname -r)
if insmod $kmod/modules/mana.ko; then exit 1; fi
if $kmod/host/kmod-step install 2>/said; then exit 1; fi
grep 'kept the in-box driver.*does not trust' /said
modprobe mana
rdma-backport status | grep 'mana  *disk in-box .*memory in-box'
END
}

@test "guest: under Secure Boot with the site's key enrolled, ours go in and load" {
	local image

	image=$(echo "$(debian-kernel 6.1 root)"/boot/vmlinuz-*)
	cp /usr/share/OVMF/OVMF_VARS_4M.snakeoil.fd "$BATS_TEST_TMPDIR/vars"
	boot --qemu "-kernel $image -M smm=on -global driver=cfi.pflash01,property=secure,value=on" \
		--qemu "-drive if=pflash,format=raw,readonly=on,file=/usr/share/OVMF/OVMF_CODE_4M.snakeoil.fd" \
		--qemu "-drive if=pflash,format=raw,file=$BATS_TEST_TMPDIR/vars" <<'END'
dmesg | grep -i 'secure boot enabled'
modprobe efivarfs
mount -t efivarfs none /sys/firmware/efi/efivars
bash -c '. /usr/src/rdma-backport-*/host/lib/base.sh; enforcement' | grep 'Secure Boot is on'
modprobe mana
/usr/lib/rdma-backport/kmod/$(uname -r)/host/kmod-step install 2>/said
grep 'A reboot is due' /said
rdma-backport status | grep 'mana  *disk ours .*memory in-box'
rmmod mana
modprobe mana_ib
rdma-backport status | grep 'mana_ib  *disk ours .*memory ours'
END
}
