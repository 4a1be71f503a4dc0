#!/usr/bin/env bats
# mlx5 on its model: the tests that every provider has.

load ../scenario

@test "mlx5: it passes the scenario" {
	scenario
}

@test "mlx5: on Ethernet it does what the in-box driver does" {
	oracle
}

@test "mlx5: so it does on InfiniBand" {
	VARIANT=ib oracle
}

@test "mlx5: so it does as a VF" {
	VARIANT=vf oracle
}

@test "mlx5: so it does on a ConnectX-4, with bookworm's rdma-core" {
	USERLAND=bookworm VARIANT=cx4 oracle
}

@test "mlx5: so it does as a VF on InfiniBand, with bookworm's rdma-core" {
	USERLAND=bookworm VARIANT=ib-vf oracle
}

@test "mlx5: the striding receive queue carries traffic" {
	traffic
}

@test "mlx5: the legacy receive queue carries traffic" {
	VARIANT=cx4 traffic
}

@test "mlx5: so does the striding one through bounce buffers, which show a wrong DMA sync" {
	MIB=1 DATAGRAMS=512 traffic --append swiotlb=force --memory 512
}

@test "mlx5: it refuses bad requests as the in-box driver does" {
	refusals
}

@test "mlx5: it outlives its users, goes while in use, and reloads" {
	lifecycle
}

@test "mlx5: it does all that on InfiniBand too" {
	VARIANT=ib RELOADS=5 lifecycle
}

@test "mlx5: it follows its link, reloads, and recovers from a firmware error" {
	events
}

@test "mlx5: each command fails in turn" {
	faults
}

@test "mlx5: each spared command also harms the in-box driver" {
	upstream_spares
}

@test "mlx5: the in-box driver also leaves what is let pass" {
	upstream_leaves
}
