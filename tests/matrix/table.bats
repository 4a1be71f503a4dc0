#!/usr/bin/env bats
# The support table, from made-up results.
bats_require_minimum_version 1.5.0

setup()
{
	table=$BATS_TEST_DIRNAME/table
	cd "$BATS_TEST_TMPDIR" || return
}

built() # FOLDER/KERNEL/PROVIDER DEVICES [LAYER]
{
	mkdir -p "$1/report"
	printf '%s\n' state=built loads=yes "devices=$2" \
		"layer=${3:-$("$BATS_TEST_DIRNAME/layer")}" >"$1/result"
	printf 'module=one\nleft_out=XDP\tno room\n' >"$1/report/${1##*/}"
}

@test "the table has the results of this code, in the order of the kernels, and no others" {
	built earlier/4.19.1/mana '2 of 2'
	"$table" earlier page
	built run/5.15.9/mana '2 of 2'
	built run/5.4.3/mlx4 '1 of 2'
	built run/5.4.3/mlx5 '2 of 2' other
	"$table" run page
	diff - <(grep '^| [0-9]' page) <<-EOF
		| 5.4.3 | mlx4 | yes, 1 modules | yes | 1 of 2 | 1 |  |
		| 5.15.9 | mana | yes, 1 modules | yes | 2 of 2 | 1 |  |
	EOF
}

@test "the published table outlasts a run without results" {
	cp "$BATS_TEST_DIRNAME/../../docs/support.md" page
	mkdir none
	run -2 "$table" none page
	diff "$BATS_TEST_DIRNAME/../../docs/support.md" page
}

@test "a page without the marks is left alone" {
	echo text >page
	built run/5.4.3/mlx4 '1 of 2'
	run -2 "$table" run page
	[ "$(cat page)" = text ]
}
