#!/usr/bin/env bats
# Kernels, compilers and requests that cannot be served.
load pipeline
bats_require_minimum_version 1.5.0

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	O=$PWD/out
	export PREPARED
	PREPARED=$(built prepared mana)
}

@test "missing headers" {
	run make -C "$TOP" modules KVER=0.0-none O="$O"
	refused 'Install linux-headers-0.0-none'
	run ! make -C "$TOP" probes KVER=0.0-none O="$O"
	has 'headers are missing'
}

@test "a compiler that is missing, broken or of another kind" {
	run pipeline modules 6.1 CC=no-such-gcc
	refused 'the compiler cannot build an empty module'
	run pipeline modules 6.1 CC=true
	refused "the kernel's own compiler"
	run pipeline modules 6.1 CC=clang
	refused "the kernel's own compiler"
}

@test "a kernel without RDMA" {
	changed_kernel 6.1 kernel
	sed -i '/^CONFIG_INFINIBAND/d' kernel/.config
	run pipeline modules 6.1 KDIR="$PWD/kernel"
	refused 'has no RDMA core'
}

@test "an unknown provider" {
	run ! pipeline modules 6.1 PROVIDERS='mana mlx6'
	has "No provider is named 'mlx6'. PROVIDERS takes: mana mlx4 mlx5"
	[ ! -e "$O" ]
}

@test "a path with spaces" {
	run ! pipeline modules 6.1 O="$PWD/my build"
	has 'a path with spaces'
}

@test "a driver built into the kernel, a newer kernel, a new option, a cut-off tarball: no other provider suffers" {
	changed_kernel 6.1 kernel
	sed -i 's/^CONFIG_MICROSOFT_MANA=m/CONFIG_MICROSOFT_MANA=y/' kernel/.config
	run pipeline modules 6.1 KDIR="$PWD/kernel"
	refused 'mana is built into this kernel (CONFIG_MICROSOFT_MANA=y)'

	set -- KDIR="$PWD/kernel" PROVIDERS='mana mlx4' PREPARED_mlx4="$PWD/mine"
	cp -R "$(built prepared mlx4)" mine
	pipeline plan 6.1 "$@"
	grep -x state=refused "$O/report/mana"
	grep -x state=planned "$O/report/mlx4"

	echo 'config MLX4_NOVELTY' >>mine/mlx4/tree/drivers/infiniband/hw/mlx4/Kconfig
	run pipeline modules 6.1 "$@"
	refused 'never heard of, CONFIG_MLX4_NOVELTY'

	sed -i 's/^release=.*/release=6.0.9/' mine/mlx4/provenance
	run pipeline modules 6.1 "$@"
	refused 'is newer than the source (6.0.9)'

	head -c 100000 "$(debian-kernel 6.12 tarball)" >cut.tar.xz
	run pipeline modules 6.1 KDIR="$PWD/kernel" SOURCE_mana="$PWD/cut.tar.xz"
	refused 'cut off or damaged'
}

@test "a driver whose headers are newer than the source stays, whatever the kernel's number" {
	changed_project project
	echo 'newer include/net/mana mana_port_context' >>project/src/mana/manifest
	cp -R "$(built prepared mana)" mine
	TOP=$PWD/project pipeline plan 6.1 PREPARED="$PWD/mine"
	grep -x state=planned "$O/report/mana"

	sed -i s/mana_port_context/renamed/g mine/mana/tree/include/net/mana/*
	TOP=$PWD/project run pipeline modules 6.1 PREPARED="$PWD/mine"
	refused "this kernel's mana is newer than the source"
	TOP=$PWD/project run -0 pipeline plan 6.1 PREPARED="$PWD/mine"
	[[ $output == *'Loses:'*'what the in-box driver has gained since'*mana_port_context* ]]
}

@test "a misspelt line of a manifest is refused, and not passed over" {
	changed_project project
	for line in 'need PCI_FOO a bus' 'since 6.x needs PCI_FOO a bus'; do
		{ cat "$TOP/src/mana/manifest" && echo "$line"; } >project/src/mana/manifest
		TOP=$PWD/project pipeline plan 6.1 PREPARED="$(built prepared mana)"
		grep "^reason=the manifest has .*${line:0:4}" "$O/report/mana"
	done
}

@test "a source from before a stable update of the driver is taken, and the report says what it lacks" {
	cp -R "$(built prepared mana)" mine
	sed -i '/FLAG_1_DEV_LIST_HOLES_SUP/d; /FLAG_1_VARIABLE_INDIRECTION_TABLE/d' mine/mana/tree/include/net/mana/*
	pipeline plan 6.1 PREPARED="$PWD/mine"
	grep -x state=planned "$O/report/mana"
	[ "$(grep -c '^left_out=GDMA_DRV_CAP_FLAG_1_' "$O/report/mana")" = 2 ]

	sed -i /FLAG_1_NAPI_WKDONE_FIX/d mine/mana/tree/include/net/mana/*
	run pipeline modules 6.1 PREPARED="$PWD/mine"
	refused 'it has GDMA_DRV_CAP_FLAG_1_NAPI_WKDONE_FIX'
}

# The probes are made to answer as they do on 4.9.
@test "before 4.14, mana is a netdev alone and mlx5 is refused, each with its reason" {
	changed_project project
	sed -i 's/ib_global_route, sgid_attr/ib_global_route, none/' project/compat/probes/HAVE_IB_SGID_ATTR.c
	sed -i 's/ib_ah, type/ib_ah, none/' project/compat/probes/HAVE_IB_AH_TYPE.c
	changed_kernel 6.1 kernel
	TOP=$PWD/project run pipeline plan 6.1 KDIR="$PWD/kernel" PROVIDERS='mana mlx5' \
		PREPARED="$(built prepared mana mlx5)"
	[ "$(sed -n 's/^module=//p' "$O/report/mana" | cut -f1)" = mana ]
	grep '^left_out=CONFIG_MANA_INFINIBAND.*rdma-core' "$O/report/mana"
	grep '^reason=.*needs the network stack and the RDMA core of 4.14' "$O/report/mlx5"
	grep -x HAVE_DEV_PM_DOMAIN_ATTACH=no "$O/probes/answers"
}

# The probe is made to answer as it does on 4.19 and EL7.
@test "an ib_core with no table of callbacks: each refusal names a way that works" {
	changed_project project
	sed -i 's/ib_device, ops/ib_device, none/' project/compat/probes/HAVE_IB_{DEVICE_OPS,SLOT_TABLE}.c
	sed -i s/STRUCT.xarray/STRUCT\(none/ project/compat/probes/HAVE_XARRAY.c
	changed_kernel 6.1 kernel
	sed -i '/CONFIG_MICROSOFT_MANA/d' kernel/.config
	set -- KDIR="$PWD/kernel" PROVIDERS='mana mlx5' PREPARED="$(built prepared mana mlx5)"
	TOP=$PWD/project pipeline plan 6.1 "$@"
	grep -x state=planned "$O/report/mana"
	grep '^left_out=being found by an unchanged rdma-core' "$O/report/mana"
	grep "^remedy=Add DEVX T10_PI to ACCEPT_LOSS. Build mlx5 from this kernel's own source" "$O/report/mlx5"

	sed -i '/^CONFIG_PAGE_POOL=/d' kernel/.config
	TOP=$PWD/project pipeline plan 6.1 "$@"
	grep '^reason=.*needs page_pool' "$O/report/mana"
	grep '^remedy=This kernel has no mana of its own' "$O/report/mana"
}

@test "a wrong pointer type fails the build each time, even if the compiler only warns" {
	cat >old-gcc <<-'EOF'
		#!/bin/sh
		exec gcc-12 "$@" -Wno-error=incompatible-pointer-types
	EOF
	chmod +x old-gcc
	cp -R "$PREPARED" mine
	echo 'int *planted = (long *)0;' >>mine/mana/tree/drivers/infiniband/hw/mana/wq.c
	for _ in 1 2; do
		run pipeline modules 6.1 PREPARED="$PWD/mine" CC="$PWD/old-gcc"
		refused 'it does not fit this kernel (drivers/infiniband/hw/mana/wq.c'
	done
}

@test "a baseline that is the kernel's own source is needless, unless it has an added fix" {
	cp -R "$(built prepared mana)" mine
	sed -i '/^fix=.*\t\(applied\|regenerated\)\t/d' mine/mana/provenance
	run -0 pipeline modules 6.12 PREPARED="$PWD/mine" KEEP_SAME=1
	has "mana: the in-box driver stays: ours is the kernel's own source"
	[ -z "$(ls "$O/modules")" ]

	printf 'fix=123456789abc\tapplied\ta title\n' >>mine/mana/provenance
	pipeline plan 6.12 PREPARED="$PWD/mine"
	grep -x state=planned "$O/report/mana"
}
