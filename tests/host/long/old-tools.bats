#!/usr/bin/env bats
# The DKMS deb on a Debian 12 whose programs are replaced by those in OLD_TOOLS, such as EL7's.

load ../../lib/common
load ../system

@test "with old tools, the drivers are built, installed, and removed without a trace" {
	need_root
	[ -d "${OLD_TOOLS:-}" ] || skip "OLD_TOOLS names no folder of programs"
	copy_installed
	inside rdma-backport-apply --remove
	is_in_box "$KVER"
	for program in "$OLD_TOOLS"/*; do
		name=${program##*/}
		inside "cat >/usr/bin/$name.old && chmod +x /usr/bin/$name.old &&
			mv /usr/bin/$name.old /usr/bin/$name" <"$program"
		echo "# $(inside "$name --version" | sed -n 1p)" >&3
	done

	inside 'rm -rf /var/cache/rdma-backport/* && rdma-backport-apply'
	is_served "$KVER"
	[ "$(problems)" = "" ]
	inside dpkg --purge rdma-backport-dkms
	is_in_box "$KVER"
	[ -z "$(inside "find /etc /usr/src /var/lib /var/cache -maxdepth 3 -name '*rdma-backport*'")" ]
}
