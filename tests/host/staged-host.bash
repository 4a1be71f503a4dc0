# shellcheck shell=bash
# The made-up system of fake-host, with the DKMS package's scripts in it. They run for real, with
# the real kmod. The compiler, DKMS and the maker of the initramfs are stand-ins from stand-ins/.
# shellcheck source=tests/host/fake-host.bash
. "$TOP/tests/host/fake-host.bash"

stage_host()
{
	make_host
	PACKAGE=$ROOT/usr/src/rdma-backport-$(cat "$TOP/VERSION")
	rm -r "$ROOT/usr/src/rdma-backport-1"
	mkdir -p "$PACKAGE" "$ROOT"/{usr/sbin,etc/{initramfs-tools,modprobe.d,depmod.d},bin}
	cp -r "$TOP"/{VERSION,dkms.conf,host,mk,src} "$PACKAGE"
	# shellcheck disable=SC2016 # for make
	printf 'modules:\n\t@pipeline\n' >"$PACKAGE/Makefile"
	cp "$TOP"/tests/host/stand-ins/{mk,update-}initramfs "$ROOT/usr/sbin"
	ln -s "$PACKAGE/host/apply" "$ROOT/bin/rdma-backport-apply"
	ln -s "$RB" "$ROOT/bin"
	export ROOT KVER inspected_root=$ROOT TMPDIR=$BATS_TEST_TMPDIR
	export RDMA_BACKPORT_DATA=$PACKAGE RDMA_BACKPORT_STATE=$ROOT/var/lib/rdma-backport
	PATH=$ROOT/bin:$TOP/tests/host/stand-ins:$PATH
	update-initramfs -c -k "$KVER"
	builds mana one
}

# What the pipeline will make of a provider: modules with a note that tells this build from others.
builds() # PROVIDER NOTE [MODULE...]
{
	local dir=$ROOT/pipeline/$1 names=("${@:3}") name

	[ $# -gt 2 ] || names=("$1" "$1_ib")
	rm -rf "$dir" && mkdir -p "$dir"
	printf '%s\n' state=built "mode=${MODE:-baseline}" "release=${SOURCE_RELEASE:-6.12.9}" date=unknown origin=linux >"$dir/record"
	for name in "${names[@]}"; do
		module "$dir/$name.ko" rdma_backport=1 version=6.12.9+rb1 "note=$2" \
			"depends=$([ "$name" = "${names[0]}" ] || echo "ib_core,${names[0]}")"
		printf 'module=%s\tkernel/drivers\n' "$name" >>"$dir/record"
	done
}

fails() # PROVIDER
{
	printf '%s\n' state=failed 'reason=it does not compile' 'remedy=See the log.' >"$ROOT/pipeline/$1/record"
}

configure() # LINE...
{
	printf '%s\n' "$@" >>"$ROOT/etc/rdma-backport.conf"
}

# The notes of the modules that modprobe takes: "in-box" for one without, "none" for no file.
on_disk() # MODULE...
{
	local name note

	for name; do
		note=$(modinfo -b "$ROOT" -k "$KVER" -F note "$name" 2>/dev/null) || note=none
		echo "${note:-in-box}"
	done | xargs
}

in_image() # MODULE...
{
	local dir

	dir=$(mktemp -d) && unmkinitramfs "${IMAGE:-$ROOT/boot/initrd.img-$KVER}" "$dir" && ROOT=$dir on_disk "$@"
}

tree_listing()
{
	(cd "$MODDIR" && find . -type f -exec cksum {} + -o -print | sort)
}

# Puts shell text in front of a program.
wrap() # PROGRAM TEXT
{
	rm -f "$ROOT/bin/$1"
	printf '#!/bin/bash\n%s\nexec %s "$@"\n' "$2" "$(type -P "$1")" | install /dev/stdin "$ROOT/bin/$1"
}

problems()
{
	{ "$RB" status --root "$ROOT" --json || true; } |
		jq -r '[.problems[] | select(.severity != "note") | .code] | unique | join(" ")'
}

# A Debian changelog entry for a stable release.
entry() # RELEASE DATE TITLE...
{
	printf 'linux (%s-1) stable; urgency=high\n\n  * New upstream stable update:\n    https://example.org/ChangeLog-%s\n' "$1" "$1"
	printf '    - %s\n' 'tcp: mend something' "${@:3}" | fmt -t -s -w 70 | sed -E 's/^ *([^ -])/      \1/'
	printf '\n -- A Maintainer <a@example.org>  %s\n\n' "$(date -R -d "$2")"
}

changelog_of() # PACKAGE <ENTRIES
{
	mkdir -p "$ROOT/usr/share/doc/$1" && gzip >"$ROOT/usr/share/doc/$1/changelog.Debian.gz"
}
