#!/usr/bin/env bats
# Other people's RDMA programs and tests, on the backported drivers: "make check-rdma".

load suites

setup()
{
	PROVIDER=${BATS_TEST_DESCRIPTION%%:*}
	[[ " ${PROVIDERS:-$PROVIDER} " == *" $PROVIDER "* ]] || skip "it is not in PROVIDERS"
}

# 6.12's mana_ib has only RC QPs, and no connection manager.
@test "mana: pingpong and perftest" {
	programs rc send read write
}

@test "mlx4: pingpong, perftest, rping and NVMe over RoCE" {
	programs rc uc ud srq send read write atomic rping nvme
}

@test "mlx4: pingpong and perftest over InfiniBand" {
	VARIANT=ib programs rc ud read
}

@test "mlx5: pingpong, perftest, rping and NVMe over RoCE" {
	programs rc uc ud srq send read write atomic rping nvme
}

@test "mlx5: pingpong and perftest over InfiniBand" {
	VARIANT=ib programs rc ud read
}

@test "mlx4: pyverbs" {
	pyverbs 80 in-box
}

@test "mlx5: pyverbs" {
	pyverbs 140 in-box
}
