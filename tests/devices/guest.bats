#!/usr/bin/env bats
# The harness must notice what goes wrong in a guest, or the device tests prove nothing.

bats_require_minimum_version 1.5.0
export PROVIDER=mana
load scenario

@test "guest: a script's output and status come back" {
	local text=$'it\'s\nhere'

	run -3 --separate-stderr guest --kernel 6.1 --env "TEXT=$text" - <<<"echo \"\$TEXT\"; exit 3"
	[ "$output" = "$text" ]
}

@test "guest: a kernel warning fails a script that succeeds" {
	run -125 guest --kernel 6.1 - <<<'echo "<4>WARNING: CPU: 0 PID: 1 at planted" >/dev/kmsg'
	[[ $output == *'the kernel warned'*planted* ]]
}

@test "guest: bad usage is refused before anything boots" {
	run -125 guest --no-such thing -
	[[ $output == *'no option --no-such'* ]]
	run -125 guest --modules no_such_module - <<<true
	[[ $output == *no_such_module* ]]
}

@test "harness: live objects, rejections and held pages are all reported" {
	# shellcheck disable=SC2016 # for the guest
	DRIVERS=in-box run -1 device_guest 'load
		before=$(held-pages)
		link_up
		modelctl left || echo "left: $?"
		modelctl mr-word 1 0
		(check_pages "$before") || echo "pages: $?"
		held=$(held-pages)
		(check_pages $((${held%,*} + 100)),$((${held#*,} + 100))) || echo "drop: $?"'
	[[ $output == *'left: 1'* ]]
	[[ $output == *'pages have leaked'*'pages: 1'* ]]
	[[ $output == *'cannot be trusted'*'drop: 1'* ]]
	grep -qx 'reject outside commands: no MR 0x1' "$TOP"/build/devices/mana/guest-*/problems.log
}

@test "the scripts do without only what Debian's kernels lack, however these are chosen" {
	neither="tc-tracking subfunctions tc-resume fmr"
	run -0 "$TOP/tests/devices/kernel-lacks" "$(debian-kernel 6.1 kdir)"
	[ "$output" = "$neither" ]
	IMAGE=any KDIR=$(debian-kernel 5.10 kdir) run -0 "$TOP/tests/devices/kernel-lacks"
	[ "$output" = "xdp-frags big-tcp $neither tc-policers packet-limits pool-marks" ]
	IMAGE='' KERNEL=5.10 run -0 "$TOP/tests/devices/kernel-lacks"
	[ "$output" = "xdp-frags big-tcp $neither tc-policers packet-limits pool-marks" ]
	run -2 "$TOP/tests/devices/kernel-lacks" "$TOP"
}
