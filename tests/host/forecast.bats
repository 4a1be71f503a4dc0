#!/usr/bin/env bats
# "make plan": what a kernel gains and loses, held against the modules that are really built.

load ../pipeline/pipeline

setup_file()
{
	export O=$BATS_FILE_TMPDIR/out inspected_root=$BATS_FILE_TMPDIR/host VULNS=$BATS_FILE_TMPDIR/vulns
	mkdir -p "$VULNS/cve/published/2026"
}

setup()
{
	rm -rf "$inspected_root"
}

plan() # SERIES VARIABLE...
{
	pipeline plan "$1" O="$O-$1" PROVIDERS='mana mlx4 mlx5' PREPARED="$(built prepared)" "${@:2}"
}

has_device() # VENDOR DEVICE
{
	local dir=$inspected_root/sys/bus/pci/devices/0000:00:$2.0

	mkdir -p "$dir" && echo "0x$1" >"$dir/vendor" && echo "0x$2" >"$dir/device"
}

of() # PROVIDER FILTER JSON
{
	jq -r ".kernels[0].providers[] | select(.name == \"$1\") | $2" "$3"
}

@test "plan: the devices and features that it promises are those of the built modules" {
	plan 6.1 JSON=1 >"$O.json"
	for provider in mana mlx4 mlx5; do
		modules=$(built modules 6.1 $provider)/modules
		diff <(cut -f1 "$O-6.1/work/$provider/devices") \
			<(modinfo -F alias "$modules"/*.ko | sed -n 's/^pci:v0000\(....\)d0000\(....\).*/\1:\2/p' | sort -u)
		for function in $(of $provider '.gains.features[].name' "$O.json"); do
			nm "$modules"/*.ko | grep -w "$function"
		done
		[ "$(of $provider '[.state, (.losses | .modules + .devices + .features + .parameters | length)] | join(" ")' "$O.json")" = "planned 0" ]
	done
	[ "$(of mana '.gains.modules[].name' "$O.json")" = mana_ib ]
	of mlx5 '.gains.features[].name' "$O.json" | grep -x mlx5_sd_init
	[ "$(of mlx5 '.gains.features[].name' "$O.json" | grep -c mlx5e_ptp_open)" = 0 ]
	[ "$(jq -r '.kernels[0].summary' "$O.json")" = "Nothing is gained for this host's hardware: it has no device for these drivers." ]
}

@test "plan: 5.10 gains ConnectX-8, which is marked in this host, and is told what it loses" {
	has_device 15b3 1023
	changed_kernel 5.10 "$BATS_TEST_TMPDIR/kernel"
	echo CONFIG_MLX5_FPGA_IPSEC=y >>"$BATS_TEST_TMPDIR/kernel/.config"
	set -- CC=gcc-12 PROVIDERS=mlx5 KDIR="$BATS_TEST_TMPDIR/kernel"
	run plan 5.10 "$@"
	has '15B3:1023 ConnectX-8  <- in this host'
	has '15B3:A2DF BlueField-4'
	has '(FPGA_IPSEC in ACCEPT_LOSS)'
	has 'Nothing is gained for this host'\''s hardware as things stand: mlx5 would not be replaced.'
	[[ $output != *'device     15B3:1017'* ]]
	run plan 5.10 "$@" ACCEPT_LOSS="$(of mlx5 '[.losses.features[].accept_loss] | join(" ")' "$O-5.10/plan.json")"
	has "This host's hardware gains from: mlx5."
}

@test "plan: a device that only the in-box driver has is refused before anything is compiled" {
	cp -R "$(built prepared mlx5)" "$BATS_TEST_TMPDIR/older"
	sed -i '/PCI_VDEVICE(MELLANOX, 0x1021)/d' "$BATS_TEST_TMPDIR"/older/mlx5/tree/drivers/net/ethernet/mellanox/mlx5/core/main.c
	has_device 15b3 1021
	mkdir -p "$inspected_root/usr/share/hwdata"
	printf '15b3  Mellanox\n\t1021  MT2910 Family [ConnectX-7]\n' >"$inspected_root/usr/share/hwdata/pci.ids"
	run plan 6.1 PROVIDERS=mlx5 PREPARED="$BATS_TEST_TMPDIR/older"
	has 'Add 15B3:1021 to ACCEPT_LOSS'
	has '15B3:1021 MT2910 Family [ConnectX-7]  <- in this host'
}

cve() # NUMBER TITLE INTRODUCED:FIXED...
{
	local file=$VULNS/cve/published/2026/CVE-2026-$1

	echo "Subject: CVE-2026-$1: $2" >"$file.mbox"
	printf '%s\n' "${@:3}" | sed 's/:/:abc:/; s/$/:def/' >"$file.dyad"
}

@test "plan: a CVE is gained or lost as the records and the kernel's changelog say" {
	cve 1 'net: mana: Mended "in" ours' 5.15:6.12.5 5.15:6.13
	cve 2 'net: mana: Mended in both' 5.15:6.1.2 5.15:6.12.5
	cve 3 'net: mana: Younger than the kernel' 6.5:6.12.5
	cve 4 'RDMA/mana_ib: Open in ours alone' 6.5:7.0
	cve 5 'net: mana: Open in both' 5.15:7.0
	cve 6 'net: mana: Only in another stable series' 6.6.3:6.6.9
	cve 7 'drm/manager: Not ours' 5.15:6.12.5
	cve 8 "$(zgrep -m 1 -oP -e '- \Knet: mana: Fix .{10,40}$' "$(debian-kernel 6.1 root)"/usr/share/doc/*/changelog*.gz)" 5.15:6.12.5
	plan 6.1 PROVIDERS=mana VULNS="$VULNS" JSON=1 >"$O.json"
	[ "$(of mana '[.gains, .losses | [.fixes[].cves[]] | join(" ")] | join("; ")' "$O.json")" = "CVE-2026-1; CVE-2026-4" ]

	# The records have not heard yet of a fix that the source's own changelog lists.
	cve 9 'net: mana: Mended lately' 6.5:7.1
	mkdir -p "$inspected_root/usr/share/doc/linux-source-6.12"
	printf '%s\n' 'linux (6.12.9-1) unstable; urgency=medium' '' '  * New upstream stable update:' \
		'    https://www.kernel.org/pub/linux/kernel/v6.x/ChangeLog-6.12.9' '    - net: mana: Mended lately' '' \
		' -- Test <test@example.org>  Fri, 10 Jan 2025 12:00:00 +0000' |
		gzip >"$inspected_root/usr/share/doc/linux-source-6.12/changelog.Debian.gz"
	plan 6.1 PROVIDERS=mana VULNS="$VULNS" JSON=1 >"$O.json"
	[ "$(of mana '.losses.fixes[].cves[]' "$O.json" | grep -x 'CVE-2026-[49]')" = CVE-2026-4 ]
}
