#!/usr/bin/env bats
# The rpms' scriptlets, run by rpm in a Debian 12 system that DKMS takes for EL: dracut makes
# the initramfs, with its network drivers, as on EL. Each test goes on from the last.

load ../../lib/common
load ../system

setup_file()
{
	export SYSTEM=$BATS_FILE_TMPDIR/system KVER

	debian-root new "$SYSTEM" bookworm dkms
	KVER=$(inside ls /lib/modules)
	online apt-get -qq install --no-install-recommends rpm dracut-core dracut-network procps
	inside "rm /etc/debian_version /etc/os-release /boot/initrd.img-* /usr/{sbin/mkinitramfs,bin/{ls,unmk}initramfs}
		echo ID=rhel >/etc/os-release
		mkdir -p /etc/depmod.d; echo search updates extra built-in weak-updates >/etc/depmod.d/dist.conf
		printf '%s\n' 'add_dracutmodules+=\" kernel-network-modules \"' 'compress=\"zstd -1\"' >/etc/dracut.conf.d/network.conf
		dracut /boot/initramfs-$KVER.img $KVER"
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

@test "rpm: an upgrade from format 1 whose build fails leaves its modules" {
	inside "rpm -i --nodeps $(packages released)/*.noarch.rpm; echo CC=false >>/etc/rdma-backport.conf"
	run inside "rpm -U --force --nodeps $(packages rpms)/*.{noarch,x86_64}.rpm"
	[[ $status == 0 && $output == *"kept the modules built earlier"* ]]
	is_served "$KVER"
}

@test "rpm: the headers of any flavour start a build" {
	inside "sed -i /^CC=/d /etc/rdma-backport.conf; cd /root
		printf '%s\n' 'Name: kernel-64k-devel' 'Version: 1' 'Release: 1' 'Summary: none' 'License: none' %description \
			%install 'install -D /dev/null %{buildroot}/usr/src/kernels/1/Makefile' %files /usr/src/kernels >devel.spec
		rpmbuild --quiet -bb devel.spec; rpm -i rpmbuild/RPMS/*/kernel-64k-devel-*.rpm"
	is_served "$KVER"
	[[ $(inside dkms status) == *"$KVER"*": installed"* ]]
	inside "test -e /lib/modules/$KVER/kernel/drivers/net/ethernet/microsoft/mana/mana.ko"
	[[ $(inside rdma-backport status || true) =~ mana\ +disk\ ours\ +initramfs\ ours ]]
}

@test "rpm: the old package's preun does not undo a reinstall or an upgrade" {
	inside "rpm --reinstall --nodeps $(packages rpms)/*.noarch.rpm"
	is_served "$KVER"
	inside "rpm -U --nodeps $(packages next)/*.{noarch,x86_64}.rpm"
	is_served "$KVER" 99.0
	[ "$(inside 'dkms status | wc -l; ls -d /usr/src/rdma-backport-*' | xargs)" = "1 /usr/src/rdma-backport-99.0" ]
}

@test "rpm: kernel-install's hook lets go of a kernel, and serves one" {
	inside "/usr/lib/kernel/install.d/41-rdma-backport.install remove $KVER"
	[ -z "$(inside "dkms status | sed -n /$KVER/p; find /lib/modules/$KVER -name 'mana*' ! -path '*/kernel/*'")" ]
	inside "/usr/lib/kernel/install.d/41-rdma-backport.install add $KVER"
	is_served "$KVER" 99.0
}

@test "rpm: after removal the module tree is what it was" {
	inside rpm -e rdma-backport-dkms rdma-backport
	tree_is_as_before
	is_in_box "$KVER"
	[ -z "$(inside dkms status)" ]
}

@test "rpm: a kmod package goes in, stays through a reinstall, and comes out" {
	inside "rpm -i --nodeps $(packages kmods)/kmod-*.rpm"
	is_served "$KVER"
	inside "rpm --reinstall --nodeps $(packages kmods)/kmod-*.rpm"
	is_served "$KVER"
	inside "rpm -e kmod-rdma-backport-$KVER"
	tree_is_as_before
	is_in_box "$KVER"
}
