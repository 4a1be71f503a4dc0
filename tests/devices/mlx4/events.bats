#!/usr/bin/env bats
# Events reach mlx4_en and mlx4_ib over the auxiliary bus and a notifier chain since 6.6.

load ../scenario

@test "mlx4: a PF follows its link, reloads, and recovers from a firmware error" {
	events
}

@test "mlx4: so it does on InfiniBand" {
	VARIANT=ib events
}

@test "mlx4: so does a VF" {
	VARIANT=vf events
}
