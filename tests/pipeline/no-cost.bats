#!/usr/bin/env bats
# On the baseline's own kernel, the compat layer and the precompiled header change no instruction.
# make check-builds runs this for all providers.
load pipeline
bats_require_minimum_version 1.5.0

setup_file()
{
	cd "$BATS_FILE_TMPDIR" || return
	# shellcheck disable=SC2086 # a list of names
	"$TOP/tests/pipeline/two-builds" "$PWD" ${NO_COST_PROVIDERS:-mana}
}

setup()
{
	cd "$BATS_FILE_TMPDIR" || return
}

@test "the prepared tree builds on 6.12, with nothing of it left out but BTF, and no warning" {
	[ "$(grep -hE '^(left_out|notice)=' ours/report/* | grep -vE 'not the newest that we know|no added fix$' |
		cut -d, -f1 | sort -u)" = left_out=BTF ]
	grep -x mode=baseline ours/report/mana
}

@test "each function's instructions equal those of the untouched source" {
	"$TOP/tests/pipeline/same-code" ours/modules plain
}

@test "each export has the CRC that plain kbuild gives it, so the in-box driver's users still load" {
	[ -s ours/Module.symvers ]
	diff <(cut -f1,2 ours/Module.symvers | sort) <(cut -f1,2 plain/Module.symvers | sort)
}

@test "the comparison sees one changed constant" {
	sed -i 's/^\tpprm.pool_size = mpc->rx_queue_size/& + 1/' "plain/$MANA/mana_en.c"
	make -s -C "$(debian-kernel 6.12 kdir)" M="$PWD/plain" CONFIG_DEBUG_INFO_BTF_MODULES= modules
	run -1 "$TOP/tests/pipeline/same-code" ours/modules plain
	has 'mana.ko: mana_'
}
