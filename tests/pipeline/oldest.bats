#!/usr/bin/env bats
# Debian's 5.10, which has no mana and no auxiliary bus, and whose ib_core allocates no QP.
# mlx5 takes too long here: "make matrix" has it.
load pipeline
bats_require_minimum_version 1.5.0

# Its own compiler is not in Debian 12.
export CC=gcc-12 KERNEL=5.10

on_model() # PROVIDER SCRIPT
{
	"$TOP/tests/devices/device-guest" "$1" "$BATS_TEST_TMPDIR/logs" "$2"
}

@test "5.10: mana and mlx4 build without a warning" {
	for provider in mana mlx4; do
		out=$(built modules 5.10 "$provider")
		grep -x state=built "$out/report/$provider"
		run ! grep -i warning: "$out/$provider.log"
	done
}

@test "5.10: they pass the scenario" {
	on_model mana "$TOP/tests/devices/guest/scenario.sh"
	on_model mlx4 "$TOP/tests/devices/guest/scenario.sh"
}

@test "5.10: what the bus tells udev loads mlx4_en and mlx4_ib" {
	cat >"$BATS_TEST_TMPDIR/script" <<-'EOF'
		modprobe mlx4_core
		[ ! -e /sys/module/mlx4_ib ]
		modprobe -a $(sed -n 's/^MODALIAS=//p' /sys/bus/mlx4_auxiliary/devices/*/uevent)
		await_devices
		unload
		[ ! -e /sys/bus/mlx4_auxiliary ]
	EOF
	on_model mlx4 "$BATS_TEST_TMPDIR/script"
}

@test "5.10: mlx5 needs no consent, but to lose an option or a feature that the kernel has" {
	O=$BATS_TEST_TMPDIR/out
	changed_kernel 5.10 "$BATS_TEST_TMPDIR/kernel"
	set -- KDIR="$BATS_TEST_TMPDIR/kernel" PROVIDERS=mlx5 PREPARED="$(built prepared mlx5)"
	pipeline plan 5.10 "$@"
	grep -x state=planned "$O/report/mlx5"

	printf 'CONFIG_%s=y\n' MLX5_SF MLX5_FPGA_IPSEC >>"$BATS_TEST_TMPDIR/kernel/.config"
	run pipeline plan 5.10 "$@"
	has 'Add MLX5_SF FPGA_IPSEC to ACCEPT_LOSS'
	grep -x state=refused "$O/report/mlx5"
	pipeline plan 5.10 "$@" ACCEPT_LOSS='MLX5_SF FPGA_IPSEC'
	grep -x state=planned "$O/report/mlx5"
	grep '^left_out=IPsec offload' "$O/report/mlx5"
	grep '^left_out=CONFIG_MLX5_SF' "$O/report/mlx5"

	sed -i 's/^CONFIG_MLX5_CORE=m/# CONFIG_MLX5_CORE is not set/; /^CONFIG_MLX5_SF=/d' \
		"$BATS_TEST_TMPDIR/kernel/.config"
	pipeline plan 5.10 "$@"
	grep -x state=planned "$O/report/mlx5"
}
