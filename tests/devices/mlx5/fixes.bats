#!/usr/bin/env bats
# The queue's fixes to mlx5, seen in a verb's result or at the device, with and without each.

load ../scenario
load fixes

without() # FIX COMMAND...
{
	local modules

	modules=$("$DEVICES/build-edited" 6.1 mlx5 "$TOP/tests/queue/unfix" "$1")
	DRIVERS=$modules "${@:2}"
}

rates()
{
	run_step rate >/dev/null
	shown_rates
}

# The verbs' numbers for 10, 25, 50, 56, 100, 200 and 400 Gb/s.
@test "mlx5: ibv_query_qp returns the static rate that was set" {
	[ "$(rates)" = "3 15 20 12 16 17 21" ]
}

# The device's codes less 5, in a byte.
@test "mlx5: without the fix, only the rate of 10 Gb/s comes back" {
	needs_debian_kernel
	[ "$(without mlx5-rate-map rates)" = "3 253 0 252 254 255 1" ]
}

@test "mlx5: a DCT on RoCE gets the Ethernet priority that was asked for" {
	[ "$(priority)" = 5 ]
}

@test "mlx5: without the fix, it gets none" {
	needs_debian_kernel
	[ "$(without mlx5-dct-priority priority)" = 0 ]
}

# Of the kernel's two QPs. The second registers the memory, so the write works only if the device
# finds its requests by that size.
log_page_sizes()
{
	run_step write >/dev/null
	grep -q '^write: memcmp.* = 1$' "$LOGS/output" || return
	sed -n 's/^cmd CREATE_QP .*log_page_size=\([0-9]*\) .*/\1/p' "$LOGS/model.log" | xargs
}

@test "mlx5: a QP's log page size counts from 4 KiB" {
	[ "$(log_page_sizes)" = "0 0" ]
}

@test "mlx5: it is the same without the fix, which only gave the constant a name" {
	needs_debian_kernel
	[ "$(without mlx5-adapter-page-shift log_page_sizes)" = "0 0" ]
}
