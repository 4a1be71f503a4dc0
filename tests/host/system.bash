# shellcheck shell=bash
# For tests that run in a throw-away Debian system, $SYSTEM.

PATH=$TOP/tests/host:$PATH

# Runs shell text inside, with no network. Only one such command can run at a time.
inside()
{
	debian-root run "$SYSTEM" bash -ec "$*"
}

online()
{
	debian-root online "$SYSTEM" bash -ec "$*"
}

# A folder of "packaged", as it is seen from inside.
packages() # WHAT
{
	local dir

	dir=$(packaged "$1") && echo "/mnt/cache${dir#"$RB_TEST_CACHE"}"
}

# Prints the folder that "make repo" writes for these packages, to be served as /repository.
signed_repository()
(
	export GNUPGHOME=$BATS_FILE_TMPDIR/gnupg
	dist=$BATS_FILE_TMPDIR/dist

	trap 'gpgconf --kill all' EXIT
	mkdir -m 700 "$GNUPGHOME" "$dist" && cp "$(packaged debs)"/*.deb "$(packaged rpms)"/*.rpm "$dist" &&
		gpg --quiet --batch --passphrase '' --quick-generate-key site@example.org rsa2048 &&
		make -s -C "$TOP" repo DIST="$dist" REPO_KEY=site@example.org REPO_URL=file:///repository >&2 && echo "$dist/repo"
)

# The kernel that a package, or a metapackage, stands for.
kernel_of() # PACKAGE
{
	inside "dpkg-query -W -f '\${Depends}' $1" | sed 's/^linux-image-//; s/[ ,].*//'
}

LIST_TREE='cd /lib/modules && find . -type f -exec cksum {} + -o -print | sort'

save_tree()
{
	inside "$LIST_TREE >/root/tree.before"
}

tree_is_as_before() # [DIFF-OPTION...]
{
	inside "$LIST_TREE | diff $* /root/tree.before -"
}

initramfs_mana() # KERNEL
{
	inside "\$(type -P lsinitramfs || echo lsinitrd) /boot/initr*-$1*" | grep -o '[^ ]*/mana\.ko.*'
}

# modprobe takes ours for the whole set, and so does the initramfs.
is_served() # KERNEL [VERSION]
{
	local module

	for module in mana mana_ib; do
		[ "$(inside "modinfo -k $1 -F rdma_backport $module")" = "${2:-$(cat "$TOP/VERSION")}" ]
	done
	[ "$(inside "modprobe -S $1 --show-depends mana_ib" | grep -cE '/updates/.*mana')" = 2 ]
	[[ $(initramfs_mana "$1") == */updates/* ]]
}

is_in_box() # KERNEL
{
	[[ $(inside "modinfo -k $1 -n mana") == */kernel/drivers/* ]]
	[ -z "$(inside "find /lib/modules/$1 -name 'mana*' ! -path '*/kernel/*'")" ]
	[[ $(initramfs_mana "$1") =~ ^[^[:space:]]*/kernel/drivers/[^[:space:]]*$ ]]
}

status_text() # [OPTION]
{
	debian-root mounted "$SYSTEM" "$RB" status --root "$SYSTEM/root" "$@"
}

# The codes of the problems that status finds, notes apart.
problems()
{
	status_text --json |
		jq -r '[.problems[] | select(.severity != "note") | .code] | unique | join(" ")'
}

# Puts shell text in front of a program.
wrap() # PROGRAM TEXT
{
	inside "{ echo '#!/bin/bash'; cat; echo exec \$(command -v $1) '\"\$@\"'; } >/tmp/wrapper
		install /tmp/wrapper /usr/local/sbin/$1" <<<"$2"
}

# A mail for the queue, in /root, that adds a line to one of mana's two modules.
write_fix() # NAME LINE [FILE]
{
	inside "cd /root; rm -rf a b; mkdir a; cp -r /usr/src/rdma-backport-*/prepared/mana/import/drivers a; cp -r a b
		sed -i '/^MODULE_LICENSE/a $2' b/drivers/${3:-net/ethernet/microsoft/mana/gdma_main.c}
		{ printf 'From: A <a@example.org>\nSubject: [PATCH] $1\n\n---\n'; diff -ru a b || true; } >$1.patch"
}

# The command that ends the last remedy in a text.
remedy_in() # TEXT
{
	sed -n 's/.*\([Rr]un\|Get it with\|Install them\): //p' <<<"$1" | tail -n 1 | grep .
}

break_source()
{
	inside "sed -i '1i #error planted' /usr/src/rdma-backport-*/prepared/mana/tree/drivers/infiniband/hw/mana/main.c"
}

# Each path that an installed man page names is there.
man_paths_exist() # [HOW-MANY-AT-LEAST]
{
	local path paths

	paths=$(inside 'shopt -s nullglob; zcat -f /usr/{,local/}share/man/man?/rdma-backport*' |
		sed 's/\\-/-/g' | grep -oP '(?<=[ "])/[a-z]+/[\w./-]*\w' | sed "s/RELEASE/$KVER/" | sort -u)
	[ "$(wc -l <<<"$paths")" -ge "${1:-5}" ]
	for path in $paths; do
		inside "ls -d $path"
	done
}

# For setup(): a copy of the Debian 12 system that has the DKMS deb installed.
copy_installed()
{
	SYSTEM=$BATS_TEST_TMPDIR/system
	debian-root copy "$(packaged installed)" "$SYSTEM"
	KVER=$(inside ls /lib/modules)
	export KVER
}

need_root()
{
	[ "$EUID" = 0 ] || skip "a chroot needs root"
}

# For a file whose tests go on from one another: setup() and teardown().
unless_broken()
{
	[ ! -e "$BATS_FILE_TMPDIR/broken" ] || skip "an earlier step failed"
}

mark_if_broken()
{
	[ -n "${BATS_TEST_COMPLETED-}${BATS_TEST_SKIPPED-}" ] || touch "$BATS_FILE_TMPDIR/broken"
}
