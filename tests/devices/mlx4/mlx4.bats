#!/usr/bin/env bats
# mlx4 on its model: the tests that every provider has.

load ../scenario

@test "mlx4: it passes the scenario" {
	scenario
}

@test "mlx4: on Ethernet it does what the in-box driver does" {
	oracle
}

@test "mlx4: so it does with managed steering" {
	VARIANT=managed oracle
}

@test "mlx4: so it does on InfiniBand" {
	VARIANT=ib oracle
}

@test "mlx4: so it does as a VF" {
	VARIANT=vf oracle
}

@test "mlx4: so it does as a VF on InfiniBand" {
	VARIANT=vf-ib oracle
}

@test "mlx4: so it does with bookworm's rdma-core" {
	USERLAND=bookworm oracle
}

@test "mlx4: so it does with bookworm's rdma-core, as a VF on InfiniBand" {
	USERLAND=bookworm VARIANT=vf-ib oracle
}

@test "mlx4: a PF carries traffic" {
	traffic
}

@test "mlx4: a VF carries traffic" {
	VARIANT=vf traffic
}

@test "mlx4: it sends BIG TCP over IPv6" {
	big_tcp
}

@test "mlx4: it refuses bad requests as the in-box driver does" {
	refusals
}

@test "mlx4: a PF outlives its users, goes while in use, and reloads" {
	lifecycle
}

@test "mlx4: so does a VF" {
	VARIANT=vf lifecycle
}

# With the smallest entries, the steering table takes 4 MAP_ICM commands and not 32 alike.
SMALL_TABLE=(--append mlx4_core.log_num_mgm_entry_size=7)

@test "mlx4: each command of a PF fails in turn" {
	faults "${SMALL_TABLE[@]}"
}

@test "mlx4: each command of a VF fails in turn" {
	VARIANT=vf faults
}

@test "mlx4: each spared command also harms the in-box driver" {
	VARIANTS="eth vf" upstream_spares
}

@test "mlx4: the in-box driver also leaves what is let pass" {
	VARIANTS="eth vf" upstream_leaves
}
