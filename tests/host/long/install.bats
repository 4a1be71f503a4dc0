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
	git clone -q "$TOP" "$SYSTEM/upper/root/clone"
	save_tree

	online "cd /root/clone; ./install ${INSTALL_PROVIDERS:+PROVIDERS=\"$INSTALL_PROVIDERS\"}" 2>&1 | tee "$log"
	[ "${PIPESTATUS[0]}" = 0 ]
	sed -n '/^rdma-backport [0-9.]* for /,$s/^/# /p' "$log" >&3
	for provider in ${INSTALL_PROVIDERS:-${!sets[@]}}; do
		grep -E "^$provider +built +baseline 6\.12" "$log"
		for module in ${sets[$provider]}; do
			[[ $(inside "modinfo -k $KVER -n $module") == */updates/dkms/* ]]
		done
	done
	[[ $(inside dkms status) == *"$KVER"*": installed" ]]
	[ "$(problems)" = "" ]

	# Any run of apt notices another archive. This one has the same files, in another packing.
	online "cd /usr/src; printf '\0\0\0\0' >>linux-source-6.12.tar.xz; apt-get -qq install --reinstall zstd" 2>&1 |
		grep 'linux-source-6.12.tar.xz has changed'
	[ "$(problems)" = "" ]

	inside make -C /root/clone uninstall
	# The headers' package added its two links.
	tree_is_as_before -I /build$ -I /source$
	is_in_box "$KVER"
	[ -z "$(inside "dkms status; find /etc /usr/src /usr/local /var/lib /var/cache -name '*rdma-backport*' ! -name rdma-backport.conf")" ]
}
