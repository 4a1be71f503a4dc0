#!/usr/bin/env bats
# shellcheck disable=SC2016 # jq's own syntax

load ../lib/common
load fake-host

setup()
{
	make_host
}

json() # FILTER
{
	{ "$RB" status --root "$ROOT" --json || true; } | jq -r "$1"
}

# expect EXIT-STATUS 'SEVERITY CODE'...: exactly these problems, each with a remedy.
expect()
{
	run "$RB" status --root "$ROOT"
	[ "$status" = "$1" ]
	shift
	diff <(printf '%s\n' "$@" | grep . | sort) \
		<(json '.problems[] | select(.remedy != "") | "\(.severity) \(.code)"' | sort)
}

origins() # MODULE
{
	json ".kernels[0].providers[].modules[] | select(.name == \"$1\") | [.disk, .initramfs, .memory] | join(\" \")"
}

@test "status: a sound host shows the source, the fixes and what is left out" {
	install_mana
	make_initramfs updates/dkms/mana.ko
	load_module mana 6.12.9+rb1 build-one
	expect 0
	[[ ${lines[0]} == "rdma-backport "*": OK" ]]
	[[ $output == *"mana: baseline source 6.12.9 of 2026-06-01"* ]]
	[[ $output == *"fix abc123: applied: RDMA/mana_ib"*"left out xdp: the kernel lacks it"* ]]
	[ "$(origins mana)" = "ours ours ours" ]
	[ "$(origins mana_ib)" = "ours absent absent" ]
	[ "$(json '.kernels[0].providers[0] | [.source.release, .fixes[0].title, .left_out[0].feature] | join("|")')" = \
		'6.12.9|RDMA/mana_ib: a "quoted" title|xdp' ]
}

@test "status: the in-box driver in the initramfs is critical" {
	install_mana
	make_initramfs kernel/drivers/net/mana.ko
	expect 2 "critical initramfs"
	[[ ${lines[0]} == *"CRITICAL: initramfs" ]]
	[ "$(origins mana)" = "ours in-box absent" ]
}

@test "status: an initramfs from before the build, or from before the removal, is stale" {
	install_mana
	make_initramfs updates/dkms/mana.ko
	touch -d yesterday "$ROOT/boot/initrd.img-$KVER"
	expect 2 "critical initramfs"
	rm -r "$MODDIR/updates" "$RECORDS"
	depmod -b "$ROOT" "$KVER"
	expect 2 "critical initramfs" "warning not-built"
	[ "$(origins mana)" = "in-box stale absent" ]
}

@test "status: an initramfs that cannot be listed is unknown" {
	install_mana
	echo rubbish >"$ROOT/boot/initrd.img-$KVER"
	[ "$(origins mana)" = "ours unknown absent" ]
}

@test "status: a reboot is due for the in-box driver, and for another build of ours" {
	install_mana
	load_module mana
	expect 1 "warning reboot"
	[ "$(origins mana)" = "ours absent in-box" ]
	load_module mana 6.12.9+rb1 build-two
	expect 1 "warning reboot"
	[ "$(origins mana)" = "ours absent stale" ]
}

@test "status: a module that is gone, and a set with one module in-box" {
	install_mana
	rm "$MODDIR/updates/dkms/mana.ko"
	expect 2 "critical broken-module"
	depmod -b "$ROOT" "$KVER"
	expect 2 "critical mixed-set"
}

@test "status: a weak link to another kernel's module" {
	install_mana
	add_kernel 6.1.0-10-amd64
	mkdir "$ROOT/lib/modules/6.1.0-10-amd64/weak-updates"
	ln -s "$MODDIR/updates/dkms/mana_ib.ko" "$ROOT/lib/modules/6.1.0-10-amd64/weak-updates"
	depmod -b "$ROOT" 6.1.0-10-amd64
	expect 2 "critical stray-module" "warning not-built"
}

@test "status: a refusal is repeated with its reason; on an old kernel it is a note" {
	mkdir -p "$RECORDS/report"
	printf '%s\n' state=refused 'reason=the kernel is newer.' 'remedy=Be glad.' >"$RECORDS/report/mana"
	expect 1 "warning not-served"
	[[ $output == *"mana on $KVER: kept the in-box driver: the kernel is newer."*"Be glad."* ]]
	add_kernel 6.1.0-10-amd64
	echo 6.1.0-10-amd64 >"$ROOT/proc/sys/kernel/osrelease"
	expect 1 "note not-served" "warning not-built"
}

@test "status: MLNX_OFED's core is a warning, and critical under our modules" {
	module "$MODDIR/extra/mlnx-ofa_kernel/drivers/infiniband/core/ib_core.ko"
	expect 1 "warning foreign-core" "warning not-built"
	install_mana
	expect 2 "critical foreign-core"
	[[ $output == *"extra/mlnx-ofa_kernel/drivers/infiniband/core/ib_core.ko"* ]]
}

@test "status: under Secure Boot only the enrolled key will do, not its namesake" {
	local sign name

	sign=$(debian-kernel 6.1 kdir)/scripts/sign-file
	install_mana
	secure_boot
	expect 2 "critical signature"
	[[ $output == *"not signed"* ]]

	make_key "$ROOT/var/lib/dkms/mok"
	make_key "$ROOT/other"
	for name in mana mana_ib; do
		"$sign" sha256 "$ROOT"/var/lib/dkms/mok.{key,pub} "$MODDIR/updates/dkms/$name.ko"
	done
	enrolled "$ROOT/other.pub" >"$ROOT/proc/keys"
	expect 2 "critical signature"
	[[ $output == *"mokutil --import /var/lib/dkms/mok.pub"* ]]
	enrolled "$ROOT/var/lib/dkms/mok.pub" >>"$ROOT/proc/keys"
	expect 0
}

@test "status: lockdown, and a kernel built to enforce signatures, count as Secure Boot does" {
	install_mana
	mkdir -p "$ROOT/sys/kernel/security"
	echo '[none] integrity confidentiality' >"$ROOT/sys/kernel/security/lockdown"
	expect 0
	echo 'none [integrity] confidentiality' >"$ROOT/sys/kernel/security/lockdown"
	expect 2 "critical signature"
	rm "$ROOT/sys/kernel/security/lockdown"
	echo CONFIG_MODULE_SIG_FORCE=y >"$ROOT/usr/src/headers-$KVER/.config"
	expect 2 "critical signature"
}

@test "status: missing headers, a missing hook, an interrupted change" {
	install_mana
	rm -r "$ROOT/usr/src/headers-$KVER" "$ROOT/etc/kernel"
	expect 1 "warning headers" "warning hook"
	[[ $output == *"apt-get install linux-headers-$KVER"* ]]
	touch "$RECORDS/busy"
	expect 2 "warning headers" "warning hook" "critical interrupted"
}

@test "status: a missing rdma-core provider matters once the driver is loaded" {
	install_mana
	rm "$ROOT/etc/libibverbs.d/mana.driver"
	expect 0 "note rdma-core"
	load_module mana 6.12.9+rb1 build-one
	expect 1 "warning rdma-core"
}

@test "status: a kernel that is younger than our source" {
	install_mana
	touch -d 2026-06-03 "$MODDIR/modules.order"
	expect 1 "warning old-source"
}

@test "status: a changed configuration or a new fix is not applied yet" {
	install_mana
	echo SOURCE=own >>"$ROOT/etc/rdma-backport.conf"
	expect 1 "warning not-applied"
	echo PROVIDERS= >"$ROOT/etc/rdma-backport.conf"
	expect 1 "warning not-applied"
	echo PROVIDERS=mana >"$ROOT/etc/rdma-backport.conf"
	expect 0
	mkdir "$ROOT/var/lib/rdma-backport/queue"
	echo fix >"$ROOT/var/lib/rdma-backport/queue/0001.patch"
	expect 1 "warning not-applied"
}

@test "status: a bad configuration, an empty system, bad usage" {
	install_mana
	echo JOBS=many >>"$ROOT/etc/rdma-backport.conf"
	expect 1 "warning config"
	ROOT=$ROOT/boot
	expect 1 "warning not-installed"
	run "$RB" status --root "$ROOT/nowhere"
	[ "$status" = 2 ]
	run "$RB" status extra
	[ "$status" = 2 ]
}
