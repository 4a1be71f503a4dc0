#!/usr/bin/env bats
load pipeline
bats_require_minimum_version 1.5.0

setup_file()
{
	cd "$BATS_FILE_TMPDIR" || return
	O=$PWD/6.1 pipeline probes 6.1
	O=$PWD/6.12 pipeline probes 6.12
	O=$PWD/5.10 pipeline probes 5.10 CC=gcc-12
}

setup()
{
	cd "$BATS_FILE_TMPDIR" || return
}

@test "the answers equal those of plain kbuild" {
	"$TOP/tests/pipeline/plain-probes" "$(debian-kernel 6.1 kdir)" "$PWD/plain" | diff - 6.1/probes/answers
}

@test "every probe answers both ways, but those for kernels that Debian lacks" {
	one_way=$(grep -h ^HAVE_ ./{5.10,6.1,6.12}/probes/answers | sort -u | cut -d= -f1 | uniq -u)
	run ! grep -vxFf "$BATS_TEST_DIRNAME/one-way-probes" <<<"$one_way"
}

@test "every probe is used, every macro in use has a probe, and none is a version test" {
	cd "$TOP"
	diff <(basename -s .c compat/probes/HAVE_*.c | sort) \
		<(grep -rohE '\bHAVE_[A-Z0-9_]+' compat/include compat/before-* backports src/*.manifest src/*/manifest | sort -u)
	# That header splits the number for the drivers, which report it to the firmware.
	run ! grep -rE --exclude=version.h 'LINUX_VERSION|KERNEL_VERSION|RHEL_(RELEASE|M[AI])' compat backports src
	run ! grep -E '^#(el)?if\b' compat/include/linux/version.h
}

@test "a kernel from 5.10 up gets no folder for older ones, and each older one gets those above it" {
	for series in 5.10 6.1 6.12; do
		[ "$("$TOP/compat/folders" "$series/probes/answers")" = include ]
	done
	staged=$(built modules 6.1 mana)/work/mana/tree/rb/compat
	[ "$(find "$staged" -type f -printf '%P\n' | cut -d/ -f1 | sort -u)" = include ]

	sed -E 's/^(HAVE_IB_(DEVICE_OPS|MMAP_ENTRY))=yes/\1=no/' 5.10/probes/answers >older
	[ "$("$TOP/compat/folders" older | xargs)" = 'include before-5.10 before-5.3' ]
	sed -i 's/=yes/=no/' older
	[ "$("$TOP/compat/folders" older | xargs)" = 'include before-5.10 before-5.3 before-4.19 before-4.14 before-4.9 before-4.4' ]
}

@test "an older folder's answer replaces a newer one's, and the kernel's own" {
	sed 's/=yes/=no/; /HAVE_IB_WQ/s/no/yes/; /HAVE_IB_RDMA_WR/s/no/yes/' 5.10/probes/answers >4.9
	"$TOP/compat/settle-answers" 4.9 | grep -x HAVE_NDO_BPF=yes
	sed '/HAVE_IB_WQ/s/yes/no/' 4.9 >4.4
	"$TOP/compat/settle-answers" 4.4 | grep -x HAVE_NDO_BPF=no
	"$TOP/compat/settle-answers" 5.10/probes/answers | diff - 5.10/probes/answers
}

@test "every shim is used" {
	[ "$(baseline-series mana)" = "$(sh "$TOP/mk/manifest" baseline mana | sed 's/ .*//; q')" ] ||
		skip "Debian no longer has the newest baseline, for which some shims are"
	mkdir trees
	ln -s "$(built prepared)"/* trees
	ln -s "$(NEWEST=yes built prepared mana)/mana" trees/newest
	# What only the other baselines, and earlier releases of these, use.
	mkdir -p trees/others/tree
	echo 'ib_respond_empty_udata ipv6_hopopt_jumbo_remove for_each_cpu_andnot RCU_LOCKDEP_WARN
		ETH_MODULE_SFF_8436_LEN ETH_MODULE_SFF_8636_LEN PAGE_ALIGNED PHYS_PFN dev_alloc_page
		napi_alloc_frag netdev_alloc_frag' >trees/others/tree/names.h
	mkdir layer
	cp -R "$TOP"/compat/{include,before-*} layer
	echo '#define RB_IS_no_such_member RB_ABSENT' >>layer/include/linux/pci.h
	run -0 "$BATS_TEST_DIRNAME/unused-shims" layer trees
	[ "$output" = RB_IS_no_such_member ]
}

@test "no member that a header adapts is in two kinds of table" {
	find "$(built prepared)"/*/tree -name '*.c' -exec awk '
		/struct ([a-z_]+_ops|ptp_clock_info) [a-z0-9_]+ = \{/ { for (i = 1; $i != "struct"; i++); kind = $(i + 1) }
		$1 ~ /^RB_OP\(/ { print "RB_IS_" substr($2, 1, length($2) - 1), kind }' {} + |
		sort -u >members
	grep -x 'RB_IS_create_qp ib_device_ops' members
	cut -d' ' -f1 members | uniq -d >shared
	run ! grep -rwFf shared "$TOP"/compat/{include,before-*}
}

@test "a kernel below the floor is refused without asking each probe" {
	changed_project old
	sed -i s/size_ib_cq/no_such_member/ old/compat/probes/FLOOR.c
	sed -i 's|<linux/mm.h>|<linux/no_such_header.h>|' old/compat/probes/HAVE_VM_FLAGS_CLEAR.c
	prepared=$(built prepared mana)
	O=$PWD/floor TOP=$PWD/old run pipeline modules 6.1 PREPARED="$prepared"
	O=floor refused 'ib_core is too old for the baseline'
	has "from this kernel's own source"
	run ! grep HAVE_VM_FLAGS_CLEAR floor/probes/answers
	[ ! -e floor/mana.log ]
}

@test "a probe that fails for another reason is broken, not a no" {
	changed_project project
	sed -i 's|<linux/mm.h>|<linux/no_such_header.h>|' project/compat/probes/HAVE_VM_FLAGS_CLEAR.c
	find project/compat/probes -name 'HAVE_*' ! -name HAVE_VM_FLAGS_CLEAR.c ! -name HAVE_XDP_FEATURES.c -delete
	O=$PWD/broken TOP=$PWD/project run ! pipeline probes 6.1
	has 'the probe HAVE_VM_FLAGS_CLEAR matches no known API'
	grep -x HAVE_XDP_FEATURES=no broken/probes/answers

	sed -i '/HAVE_/d' project/src/mana/{manifest,gains} project/src/common.manifest
	prepared=$(built prepared mana)
	O=$PWD/broken TOP=$PWD/project run pipeline modules 6.1 PREPARED="$prepared"
	O=broken refused 'an API that we do not know'
}
