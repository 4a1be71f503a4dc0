#!/usr/bin/env bats
# The support table, from made-up results.
bats_require_minimum_version 1.5.0

setup()
{
	table=$BATS_TEST_DIRNAME/table
	cd "$BATS_TEST_TMPDIR" || return
}

built() # FOLDER/KERNEL/PROVIDER DEVICES FEATURE...
{
	local feature

	mkdir -p "$1/report"
	printf '%s\n' state=built loads=yes "devices=$2" >"$1/result"
	echo module=one >"$1/report/${1##*/}"
	for feature in "${@:3}"; do
		printf 'left_out=%s\tno room\n' "$feature" >>"$1/report/${1##*/}"
	done
}

self_test() # FOLDER/KERNEL RESULT
{
	mkdir -p "$1/self-test"
	echo "$2" >"$1/self-test/log"
}

@test "a run replaces its own cells, and keeps the others" {
	built first/5.1.3/mana '1 of 2' XDP hints
	built first/5.1.3/mlx4 '2 of 2' XDP
	built first/5.15.9/mana '2 of 2' hints
	built first/4.18.0-1.el8_6.x86_64/mana '2 of 2' XDP
	self_test first/5.1.3 '8 passed, 1 failed'
	self_test first/5.15.9 '9 passed, 0 failed'
	"$table" first page
	grep -qxF '| mana | XDP | no room | el8_6, 5.1 |' page

	built second/5.1.3/mana '2 of 2' XDP
	self_test second/5.1.3 '9 passed, 0 failed'
	"$table" second page
	diff - <(grep '^| [0-9m]\|^The' page) <<-EOF
		| 4.18.0-1.el8_6.x86_64 | mana | yes, 1 modules | yes | 2 of 2 | 1 |  |
		| 5.1.3 | mana | yes, 1 modules | yes | 2 of 2 | 1 |  |
		| 5.1.3 | mlx4 | yes, 1 modules | yes | 2 of 2 | 1 |  |
		| 5.15.9 | mana | yes, 1 modules | yes | 2 of 2 | 1 |  |
		The self-test of the compat layer: 9 passed, 0 failed, on 5.1.3, 5.15.9.
		| mana | hints | no room | 5.15 |
		| mana | XDP | no room | el8_6, 5.1 |
		| mlx4 | XDP | no room | 5.1 |
	EOF
}

@test "the published table outlasts a run without results" {
	cp "$BATS_TEST_DIRNAME/../../docs/support.md" page
	mkdir none
	"$table" none page
	diff "$BATS_TEST_DIRNAME/../../docs/support.md" page
}

@test "a probe that answered one way is named" {
	mkdir -p run/{5.4.1,6.1.1}/mana/probes
	printf '%s\n' HAVE_DEVL_LOCK=no HAVE_IB_DEVICE_OPS=yes >run/5.4.1/mana/probes/answers
	printf '%s\n' HAVE_DEVL_LOCK=yes HAVE_IB_DEVICE_OPS=yes >run/6.1.1/mana/probes/answers
	"$table" run page
	grep -qx 'Of 2 probes, 1 answered both ways in one run on 2 kernels. The others: .HAVE_IB_DEVICE_OPS..' page
}

@test "a run on fewer kernels replaces the count of probes only if the probes have changed" {
	mkdir -p run/{5.4.1,6.1.1}/mana/probes
	echo HAVE_DEVL_LOCK=no | tee run/{5.4.1,6.1.1}/mana/probes/answers
	"$table" run page
	echo HAVE_DEVL_LOCK=yes >run/6.1.1/mana/probes/answers
	"$table" run page
	rm -r run/5.4.1
	"$table" run page
	[ "$(grep ^Of page)" = 'Of 1 probes, 1 answered both ways in one run on 2 kernels.' ]

	echo HAVE_IB_DEVICE_OPS=yes >>run/6.1.1/mana/probes/answers
	"$table" run page
	[[ $(grep ^Of page) == 'Of 2 probes, 0 answered both ways in one run on 1 kernels.'* ]]
}

@test "a page without the marks is left alone" {
	echo text >page
	run -2 "$table" . page
	[ "$(cat page)" = text ]
}
