#!/usr/bin/env bats
# MANA on its model.

load ../scenario

@test "mana: the in-box 6.12 modules pass the scenario" {
	DRIVERS=in-box scenario
}
