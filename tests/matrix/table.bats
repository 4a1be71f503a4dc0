#!/usr/bin/env bats
# The support table, from made-up results.
bats_require_minimum_version 1.5.0

setup()
{
	table=$BATS_TEST_DIRNAME/table
	cd "$BATS_TEST_TMPDIR" || return
}

result() # FOLDER/KERNEL/PROVIDER LINE...
{
	local provider=${1##*/}

	mkdir -p "$1/report"
	printf '%s\n' "${@:2}" "layer=${LAYER:-$("$BATS_TEST_DIRNAME/layer")}" >"$1/result"
	printf '%s\n' module={mana,mlx4_core,mlx4_en,mlx4_ib,mlx5_core,mlx5_ib} 'reason=too old; see a log' \
		>"$1/report/${provider%-own}"
}

built() # FOLDER/KERNEL/PROVIDER PASSED FAILED [LINE]
{
	result "$1" state=built loads=yes "passed=$2" "failed=$3" "${4:-}"
}

@test "the table has the results of this code, in the order of the kernels, and no others" {
	built earlier/4.19.1/mana 2 0
	"$table" earlier page
	built run/5.15.9/mana 2 0
	built run/5.15.9/mlx4 0 0
	result run/5.15.9/mlx5 state=refused
	built run/5.15.9/mlx5-own 3 0
	result run/5.4.3/mana state=failed
	built run/5.4.3/mlx4 1 1 accepted=FMR
	LAYER=other built run/5.4.3/mlx5 2 0
	"$table" run page
	diff - <(grep '^[|-]' page) <<-'EOF'
		| Kernel | mana | mlx4 | mlx5 |
		|---|---|---|---|
		| 5.4.3 | **does not build** | **failed 1** of 2, with `FMR` | not run |
		| 5.15.9 | passed 2, without mana_ib | loads | refused; own source: passed 3 |
		- mlx5 on 5.15.9: too old.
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
	built run/5.4.3/mlx4 1 1
	run -2 "$table" run page
	[ "$(cat page)" = text ]
}
