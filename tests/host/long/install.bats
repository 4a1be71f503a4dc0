#!/usr/bin/env bats
# The README's command on a fresh Debian 12, for $INSTALL_PROVIDERS or for all.

load ../../lib/common
load ../system

@test "./install puts ours on the stock kernel, and make uninstall takes them off" {
	local -A sets=([mana]="mana mana_ib" [mlx4]="mlx4_core mlx4_en mlx4_ib" [mlx5]="mlx5_core mlx5_ib")
	local log=$BATS_TEST_TMPDIR/log provider module

	SYSTEM=$BATS_TEST_TMPDIR/system
	debian-root new "$SYSTEM" bookworm fresh
	KVER=$(inside ls /lib/modules)
	git clone -q "file://$TOP" "$SYSTEM/upper/root/clone"
	save_tree

	online "cd /root/clone; ./install ${INSTALL_PROVIDERS:+PROVIDERS=\"$INSTALL_PROVIDERS\"}" 2>&1 | tee "$log"
	[ "${PIPESTATUS[0]}" = 0 ]
	sed 's/^/# /' "$log" >&3
	[ "$(wc -l <"$log")" -le 40 ]
	man_paths_exist
	for provider in ${INSTALL_PROVIDERS:-${!sets[@]}}; do
		grep -E "^$provider +built +baseline [0-9]" "$log"
		for module in ${sets[$provider]}; do
			[[ $(inside "modinfo -k $KVER -n $module") == */updates/dkms/* ]]
		done
	done
	[[ $(inside dkms status) == *"$KVER"*": installed" ]]
	[ "$(problems)" = "" ]

	# Any run of apt notices another archive. This one has the same files, in another packing.
	if [ "${INSTALL_PROVIDERS:-}" != mana ] || inside 'test -e /usr/src/linux-source-6.12.tar.xz'; then
		online "cd /usr/src; printf '\0\0\0\0' >>linux-source-6.12.tar.xz; apt-get -qq install --reinstall zstd" 2>&1 |
			grep 'linux-source-6.12.tar.xz has changed'
		[ "$(problems)" = "" ]
	fi

	[[ $(inside make -C /root/clone uninstall 2>&1) == *"Kept the packages that ./install added: "*coccinelle* ]]
	# The headers' package added its two links.
	tree_is_as_before -I /build$ -I /source$
	is_in_box "$KVER"
	[ -z "$(inside "dkms status; find /etc /usr/src /usr/local /var/lib /var/cache -name '*rdma-backport*' ! -name rdma-backport.conf")" ]
}

@test "./install of the release tarball plans and installs with no Coccinelle, git or kernel source" {
	SYSTEM=$BATS_TEST_TMPDIR/system
	debian-root new "$SYSTEM" bookworm dkms
	KVER=$(inside ls /lib/modules)
	inside "mkdir /root/clone; tar -x -C /root/clone --strip-components=1 -f $(packages debs)/rdma-backport-*.tar.gz"
	[[ $(online 'cd /root/clone; ./install --plan PROVIDERS=mana') == *"module     mana_ib"* ]]
	is_in_box "$KVER"
	online 'cd /root/clone; ./install'
	is_served "$KVER"
	man_paths_exist
	run inside 'command -v spatch git || ls /usr/src/linux-source*'
	[ "$status" != 0 ]
}

@test "./install of a clone takes a SOURCE= from where it is typed, on a system that passes for Ubuntu" {
	local log=$BATS_TEST_TMPDIR/log tarball

	SYSTEM=$BATS_TEST_TMPDIR/system
	debian-root new "$SYSTEM" bookworm fixes
	KVER=$(inside ls /lib/modules)
	tarball=$(debian-kernel 6.12 tarball)
	git clone -q "file://$TOP" "$SYSTEM/upper/root/clone"
	inside "rm /etc/os-release; printf '%s\n' ID=ubuntu ID_LIKE=debian >/etc/os-release
		ln -s /mnt/cache${tarball#"$RB_TEST_CACHE"} /root/linux.tar.xz"
	save_tree

	online 'cd /root; clone/install PROVIDERS=mana SOURCE=linux.tar.xz' >"$log" 2>&1 || { cat "$log" && false; }
	sed 's/^/# /' "$log" >&3
	grep -E '^mana +built +baseline 6\.12' "$log"
	is_served "$KVER"
	man_paths_exist
	[ -z "$(inside "find /usr/src /root/clone/build -name 'linux-source*'")" ]
	inside make -C /root/clone uninstall
	tree_is_as_before
}
