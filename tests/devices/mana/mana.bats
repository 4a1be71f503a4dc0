#!/usr/bin/env bats
# MANA on its model. ../mana-quick.bats has the scenario and the oracle.

load ../scenario

@test "mana: it carries traffic" {
	traffic
}

@test "mana: so it does through bounce buffers, which show a missing DMA sync" {
	MIB=1 DATAGRAMS=512 traffic --append swiotlb=force --memory 512
}

@test "mana: so does the in-box driver" {
	needs_debian_kernel
	DRIVERS=in-box KERNEL='' MIB=1 DATAGRAMS=512 traffic
}

# A pool that never gets a page back says so after a minute. 5.15.135's GRO is one that merges the two kinds.
@test "mana: its pools get their pages back, though GRO meets others after a change of the rings" {
	! lacking pool-marks || skip "no skb of this kernel holds a pool's page"
	# shellcheck disable=SC2016 # for the guest
	device_guest 'load; link_up
		for size in 128 256 128 256; do
			ethtool -G $ETH rx $size
			ip neighbour replace $PEER lladdr $PEER_MAC dev $ETH
			traffic tcp $PEER 2
		done
		link_down; unload; sleep 65'
}

@test "mana: it outlives its users, goes while in use, and reloads" {
	lifecycle
}

@test "mana: each command fails in turn" {
	faults
}

@test "mana: each spared command also harms the in-box driver" {
	upstream_spares
}

@test "mana: the in-box driver also leaves what is let pass" {
	upstream_leaves
}

mana_events()
{
	[ "$(provider_says GENERATION)" = newer ] || skip "this baseline takes no events"
	! lacking mana-rdma || skip "the script follows the RDMA device, and there is none"
	run_script mana-events
}

@test "mana: it follows the link, pauses RDMA, and recovers from a reset" {
	mana_events
}

@test "mana: so does the in-box driver, on the same events" {
	needs_debian_kernel
	DRIVERS=in-box KERNEL='' mana_events
}
