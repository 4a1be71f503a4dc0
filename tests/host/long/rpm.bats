#!/usr/bin/env bats
# The rpms under dnf, with its dependency and signature checks, in a Debian 12 system that passes for EL:
# see stand-ins/make-el. WEAK_MODULES may name EL's script of that name. Each test goes on from the last.

load ../../lib/common
load ../system

with_dnf() # DIR
{
	debian-root new "$1" bookworm dkms &&
		SYSTEM=$1 online apt-get -qq install --no-install-recommends rpm dnf createrepo-c gpg dracut-core dracut-network \
			procps gcc libc6-dev pkg-config libarchive-dev libglib2.0-dev libkmod-dev >"$1/log"
}

setup_file()
{
	export SYSTEM=$BATS_FILE_TMPDIR/system KVER=6.1.0-1.el9.x86_64 NEW=6.1.0-2.el9.x86_64

	debian-root copy "$(cached "roots/dnf-1-$(date +%G-%V)" with_dnf)" "$SYSTEM"
	[ -z "${WEAK_MODULES-}" ] || inside 'install /dev/stdin /usr/sbin/weak-modules' <"$WEAK_MODULES"
	cp -r "$(signed_repository)" "$SYSTEM/upper/repository"
	inside "/mnt/top/tests/host/stand-ins/make-el; dnf -qy install kernel-$KVER; test -e /boot/initramfs-$KVER.img"
	save_tree
}

setup()
{
	unless_broken
}

teardown()
{
	mark_if_broken
}

@test "rpm: ./install asks yum where there is no dnf, and a clone says what it needs" {
	local original=$SYSTEM SYSTEM=$BATS_TEST_TMPDIR/system

	debian-root copy "$original" "$SYSTEM"
	# Debian has no yum. EL7's knows no weak dependencies, and passes over a missing name unless told.
	inside 'mv /usr/bin/dnf /usr/bin/hidden-dnf; install /dev/stdin /usr/bin/yum' <<-'END'
		#!/bin/bash
		[[ $* == *skip_missing_names_on_install=False* && $* != *weak_deps* ]] && exec hidden-dnf "$@"
	END
	inside "mkdir /root/clone; tar -x -C /root/clone --strip-components=1 -f $(packages debs)/rdma-backport-*.tar.gz"
	[[ $(inside '/root/clone/install --plan PROVIDERS=mana') == *"module     mana_ib"* ]]
	inside "rpm -q kernel-devel-$KVER"
	run inside 'rm -r /root/clone/prepared; /root/clone/install'
	[[ $status == 2 && $output == *"Install from the release tarball, or add SOURCE="* ]]
}

@test "rpm: ./install of the tarball gets the headers and what else it needs with dnf" {
	inside "mkdir /root/clone; tar -x -C /root/clone --strip-components=1 -f $(packages debs)/rdma-backport-*.tar.gz
		cd /root/clone; ./install"
	inside "rpm -q dkms glib2-devel kernel-devel-$KVER"
	is_served "$KVER"
	man_paths_exist
	inside make -C /root/clone uninstall
	tree_is_as_before
}

@test "rpm: an upgrade from format 1 whose build fails leaves its modules" {
	inside "dnf -qy install $(packages released)/*.noarch.rpm; echo CC=false >>/etc/rdma-backport.conf
		cp /repository/rdma-backport.repo /etc/yum.repos.d"
	run inside 'dnf -y upgrade rdma-backport-dkms; dnf -qy install rdma-backport'
	[[ $status == 0 && $output == *"kept the modules built earlier"* ]]
	is_served "$KVER" 0.1.0
	[ "$(inside "rpm -q --qf '%{VERSION}' rdma-backport-dkms")" = "$(cat "$TOP/VERSION")" ]
}

@test "rpm: a new kernel is served once its headers follow, and leaves without a trace" {
	run inside "sed -i /^CC=/d /etc/rdma-backport.conf; dnf -y install kernel-$NEW"
	[[ $status == 0 && $output == *"headers are missing"* ]]
	is_in_box "$NEW"
	inside "yes | $(remedy_in "$output")"
	is_served "$NEW"
	inside rdma-backport-apply
	is_served "$KVER"
	man_paths_exist
	[[ $(inside dkms status) == *"$NEW"*": installed"* ]]
	[[ $(inside rdma-backport status || true) =~ mana\ +disk\ ours\ +initramfs\ ours ]]
	inside "dnf -qy remove --noautoremove kernel-{core,devel}-$NEW; rmdir /lib/modules/$NEW"
	[ -z "$(inside "find /boot /var/lib/dkms /var/{lib,cache}/rdma-backport -name '*$NEW*'")" ]
}

@test "rpm: the old package's preun does not undo a reinstall or an upgrade" {
	inside dnf -qy reinstall rdma-backport-dkms
	is_served "$KVER"
	inside "dnf -qy upgrade $(packages next)/*.{noarch,x86_64}.rpm"
	is_served "$KVER" 99.0
	[ "$(inside 'dkms status | wc -l; ls -d /usr/src/rdma-backport-*' | xargs)" = "1 /usr/src/rdma-backport-99.0" ]
}

@test "rpm: a kmod package needs its kernel, and is not installed beside the DKMS package" {
	inside "make -s -C /root/clone kmod-rpm KVER=$KVER PROVIDERS=mana RPM_OPTIONS=--quiet"
	inside "rpm -qp --requires /root/clone/dist/kmod-*.rpm | grep -x 'kernel-uname-r = $KVER'"
	run inside 'dnf -qy install /root/clone/dist/kmod-*.rpm'
	[[ $status != 0 && $output == *"conflicts with rdma-backport-dkms"* ]]
}

@test "rpm: after removal the module tree is what it was" {
	inside dnf -qy remove --noautoremove rdma-backport-dkms rdma-backport
	tree_is_as_before
	is_in_box "$KVER"
	[ -z "$(inside dkms status)" ]
}

@test "rpm: a kmod package goes in, stays through a reinstall, is not lent to a new kernel, and comes out" {
	inside 'dnf -qy install /root/clone/dist/kmod-*.rpm; dnf -qy reinstall /root/clone/dist/kmod-*.rpm'
	is_served "$KVER"
	inside dnf -qy install rdma-backport
	man_paths_exist 3
	inside dnf -qy remove --noautoremove rdma-backport
	[[ $(inside "dnf -y install kernel-$NEW" 2>&1) == *"no kmod package for $NEW"* ]]
	is_in_box "$NEW"
	inside "dnf -qy remove --noautoremove kmod-rdma-backport-$KVER kernel-core-$NEW; rmdir /lib/modules/$NEW"
	tree_is_as_before
	is_in_box "$KVER"
}
