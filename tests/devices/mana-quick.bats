#!/usr/bin/env bats
# The part of the MANA tests that CI runs. mana/ has the rest.

export PROVIDER=mana
load rdma/suites

@test "mana: the backported modules pass the scenario on 6.1" {
	scenario
}

@test "mana: they do what the in-box 6.12 modules do" {
	oracle
}

@test "mana: they carry checked traffic through ring changes and XDP" {
	MIB=1 DATAGRAMS=512 traffic
}

@test "mana: they refuse bad requests as the in-box driver does" {
	refusals
}

@test "mana: Debian's pingpong and perftest move data through them" {
	programs rc read write
}
