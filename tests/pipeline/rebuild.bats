#!/usr/bin/env bats
# One O=, built again and again: what is recompiled, and what verification catches.
load pipeline
bats_require_minimum_version 1.5.0

setup_file()
{
	cd "$BATS_FILE_TMPDIR" || return
	export O=$PWD/out SOURCE=$PWD/linux
	small_source 6.12 linux
	pipeline modules 6.1
	cp -a "$O/modules" first
}

setup()
{
	cd "$BATS_FILE_TMPDIR" || return
}

compiled()
{
	sed -n 's|^  CC \[M\] .*/||p' "$O/mana.log" | grep -v '^rb_info\|\.mod\.o$' | sort | xargs
}

# in_box NAME C: a copy of the kernel's modules, in which this one stands in for NAME or is added.
in_box()
{
	local inbox
	inbox=$BATS_TEST_TMPDIR/lib/modules/$(debian-kernel 6.1 release)

	mkdir -p "$BATS_TEST_TMPDIR/src" "$inbox/kernel"
	echo "obj-m := $1.o" >"$BATS_TEST_TMPDIR/src/Kbuild"
	printf '#include <linux/module.h>\n%s\nMODULE_LICENSE("GPL");\n' "$2" >"$BATS_TEST_TMPDIR/src/$1.c"
	make -s -C "$(debian-kernel 6.1 kdir)" M="$BATS_TEST_TMPDIR/src" modules >&2
	find "$(moddir 6.1)" -name 'mlx4_core.ko*' -exec cp -t "$inbox/kernel" {} +
	cp "$BATS_TEST_TMPDIR/src/$1.ko" "$inbox/kernel"
	depmod -b "$BATS_TEST_TMPDIR" "${inbox##*/}" 2>/dev/null
	echo "$inbox"
}

@test "with nothing changed, nothing is compiled or probed" {
	run -0 pipeline modules 6.1
	run ! grep -E 'CC \[M\]|PCH|PROBE|REWRITE' <<<"$output"
	diff -r first "$O/modules"
}

@test "one new fix recompiles only its file, and changes the modules' id" {
	mkdir queue
	sed 's/^\tapc->num_queues = new_count;/&\n\tnetdev_dbg(ndev, "a new fix");/' "linux/$MANA/mana_ethtool.c" |
		diff -up --label "a/$MANA/mana_ethtool.c" --label "b/$MANA/mana_ethtool.c" \
			"linux/$MANA/mana_ethtool.c" - >queue/0001.patch || true
	pipeline modules 6.1 QUEUE="$PWD/queue"
	[ "$(compiled)" = mana_ethtool.o ]
	[ "$(sed -n 's|^  PCH .*/||p' "$O/mana.log")" = mana.pch.h.gch ]
	grep -q 'a new fix' "$O/modules/mana.ko"
	[ "$(modinfo -F rdma_backport_id first/mana.ko)" != "$(modinfo -F rdma_backport_id "$O/modules/mana.ko")" ]

	pipeline modules 6.1
	diff -r first "$O/modules"
}

@test "a build that was killed while writing an object simply works the next time" {
	cat >killer <<-EOF
		#!/bin/sh
		gcc-12 "\$@" || exit
		for word; do
			case \$word in */shm_channel.o) [ ! -e $PWD/armed ] || { truncate -s 100 "\$word"; kill -9 0; } ;; esac
		done
	EOF
	chmod +x killer
	pipeline modules 6.1 CC="$PWD/killer"
	touch armed "$O/work/mana/tree/$MANA/shm_channel.c"
	export TOP
	run ! setsid -w bash -c ". '$TOP/tests/pipeline/pipeline.bash'; pipeline modules 6.1 CC='$PWD/killer'"
	[ "$(stat -c %s "$O/work/mana/tree/$MANA/shm_channel.o")" = 100 ]
	[ -z "$(ls "$O/modules")" ]

	rm armed
	pipeline modules 6.1 CC="$PWD/killer"
	diff -r first "$O/modules"
}

@test "ccache works through CC" {
	export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache CCACHE_CONFIGPATH=/dev/null
	pipeline modules 6.1 CC='ccache gcc-12'
	find "$O/work" -name '*.o' -delete
	ccache -z
	pipeline modules 6.1 CC='ccache gcc-12'
	[ "$(ccache --print-stats | awk '/_cache_hit/ { n += $2 } END { print n }')" -ge 12 ]
	# It takes no precompiled header, and the symbols' numbers differ with that.
	cp -r first "$BATS_TEST_TMPDIR"
	"$TOP/tests/pipeline/same-code" "$O/modules" "$BATS_TEST_TMPDIR/first"
}

@test "verification catches a wrong CRC" {
	local ko=$O/work/mana/tree/$MANA/mana.ko at

	pipeline modules 6.1
	objcopy -O binary -j __versions "$ko" table
	at=$(grep -aob register_netdev table | awk -F: '$1 % 64 == 8 { print $1 - 8 }')
	printf '\xef\xbe\xad\xde' | dd of=table bs=1 seek="$at" conv=notrunc
	objcopy --update-section __versions=table "$ko"
	run pipeline modules 6.1
	rm "$ko"
	refused 'mana would not load: it expects register_netdev with CRC 0xdeadbeef'
}

@test "CRCs are also read from records of variable length, compressed or not" {
	printf '\x10\0\0\0\xef\xbe\xad\xdekfree\0\0\0\x18\0\0\0\x01\0\0\0module_layout\0\0\0\0\0\0\0\0\0\0\0\0' >table
	objcopy --update-section __versions=table first/mana.ko other.ko
	xz -k other.ko
	for file in other.ko other.ko.xz; do
		[ "$("$TOP/mk/imports" "$file")" = $'0xdeadbeef\tkfree\n0x00000001\tmodule_layout' ]
	done
}

@test "verification names every parameter and PCI device that only the in-box driver has, at once" {
	inbox=$(in_box mana 'static int turbo; module_param(turbo, int, 0); MODULE_PARM_DESC(turbo, "x");
MODULE_ALIAS("pci:v00001414d0000ABCDsv*sd*bc*sc*i*");
MODULE_ALIAS("pci:v00001414d0000ABCDsv00001414sd*bc*sc*i*");')
	run pipeline modules 6.1 MODDIR="$inbox"
	refused 'only the in-box driver has the PCI device pci:v00001414d0000ABCD'
	has ', and the parameter mana.turbo'
	has 'Add 1414:ABCD mana.turbo to ACCEPT_LOSS'
	run pipeline modules 6.1 MODDIR="$inbox" ACCEPT_LOSS=1414:ABCD
	refused 'only the in-box driver has the parameter mana.turbo'
	run -0 pipeline modules 6.1 MODDIR="$inbox" ACCEPT_LOSS='1414:ABCD mana.turbo'
	has 'the loss is accepted'
}

@test "verification catches an installed module that would stop loading beside ours" {
	inbox=$(in_box bystander '#include <linux/mlx4/driver.h>
void *used = mlx4_register_interface;')
	grep 'bystander.ko: .*mlx4_core' "$inbox/modules.dep"
	cp -a "$(built modules 6.1 mlx4)" mlx4
	# The step alone: the whole pipeline would compile mlx4 again in its new place.
	sed -i 's/^state=built/state=planned/' mlx4/report/mlx4
	rm mlx4/modules/*
	run make -C "$TOP" modules -o step-compile KDIR="$(debian-kernel 6.1 kdir)" MODDIR="$inbox" \
		O="$PWD/mlx4" PROVIDERS=mlx4 PREPARED="$(built prepared mlx4)"
	O=mlx4 refused "bystander would stop loading: it needs the in-box mlx4_core's mlx4_register_interface"
}
