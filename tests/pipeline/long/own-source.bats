#!/usr/bin/env bats
# The in-box drivers, from the kernel's own source.
load ../pipeline
bats_require_minimum_version 1.5.0

builds_and_loads() # SERIES SOURCE
{
	O=$BATS_TEST_TMPDIR/out
	pipeline modules "$1" SOURCE="$2" PROVIDERS='mlx4 mlx5' CC=gcc-12 >"$O.log" 2>&1 ||
		{ tail "$O.log" && false; }
	for provider in mlx4 mlx5; do
		grep -x mode=own "$O/report/$provider"
		[ ! -e "$O/prepared/$provider/effects" ]
	done
	diff -r "$O"/prepared/mlx5/{import,tree}
	[ "$(grep -c $'^fix=.*\tapplied\t' "$O/report/mlx4")" = 2 ]
	run ! grep -P '^(left_out=(?!BTF)|notice=not compared)' "$O"/report/*
	run -0 guest --kernel "$1" --updates "$O/modules" --modules 'ib_uverbs rdma_rxe ib_ipoib nvme-rdma' \
		--env OURS='mlx4_core mlx4_en mlx4_ib mlx5_core mlx5_ib' "$TOP/tests/pipeline/load-in-guest"
	has '5 of ours'
}

@test "mlx4 and mlx5 on 6.1, from Debian's linux-source deb" {
	builds_and_loads 6.1 "$(debian-kernel 6.1 deb)"
}

@test "mlx4 and mlx5 on 5.10, from its tarball" {
	builds_and_loads 5.10 "$(debian-kernel 5.10 tarball)"
}
