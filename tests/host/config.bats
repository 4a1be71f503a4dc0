#!/usr/bin/env bats
# /etc/rdma-backport.conf, and finding a kernel's own source.

load ../lib/common
load fake-host

setup()
{
	make_host
}

# reads TEXT KEY VALUE
reads()
{
	printf '%b' "$1" >"$ROOT/etc/rdma-backport.conf"
	# shellcheck disable=SC2016 # the inner shell expands them
	run env inspected_root="$ROOT" bash -c '. "$TOP/host/lib/base.sh" && read_config && echo "${conf[$0]}"' "$2"
	[ "$status" = 0 ]
	[ "$output" = "$3" ]
}

# rejects TEXT MESSAGE
rejects()
{
	printf '%b' "$1" >"$ROOT/etc/rdma-backport.conf"
	run "$TOP/host/inspect" "$ROOT"
	[[ $output == *fault=config*"$2"* ]]
}

@test "config: the defaults, and the shipped file with its examples switched on" {
	reads '' PROVIDERS 'mana mlx4 mlx5'
	reads "$(cat "$TOP/host/rdma-backport.conf")" PROVIDERS 'mana mlx4 mlx5'
	reads "$(sed 's/^#\([A-Z]\)/\1/' "$TOP/host/rdma-backport.conf")" SOURCE_mlx5 own
	reads 'PROVIDERS=\n' PROVIDERS ''
}

@test "config: the ways in which people and editors write it" {
	local text

	for text in 'PROVIDERS="mana mlx5"' "PROVIDERS='mlx5  mana' # both\n" 'PROVIDERS=mana mlx5\r\n' \
		'\xef\xbb\xbfPROVIDERS=mana,\xc2\xa0mlx5\n' '  providers = MANA, mlx5, mana  \n\n' \
		'# old Mac\rexport PROVIDERS=mana\tmlx5 # both\r' 'PROVIDERS=mlx4\nPROVIDERS=mana mlx5\n'; do
		reads "$text" PROVIDERS 'mana mlx5'
	done
	reads 'ACCEPT_LOSS=ODP\tXSK,15B3:1027' ACCEPT_LOSS 'ODP XSK 15B3:1027'
	reads 'SOURCE_MLX5=Own' SOURCE_mlx5 own
	reads 'SOURCE=/srv/Linux-6.12.130.tar.xz' SOURCE /srv/Linux-6.12.130.tar.xz
}

@test "config: a mistake is named with its line" {
	rejects '\nPROVIDERS=mana mlx6' "line 2: no provider is named 'mlx6'"
	rejects '\r\n\r\nPROVIDER=mana' 'line 3: there is no setting named PROVIDER'
	rejects 'PROVIDERS=*' "no provider is named '*'"
	rejects 'SOURCE_efa=own' "no provider is named 'efa'"
	rejects 'SOURCE=mine' "'mine' is not baseline, own"
	rejects 'PROVIDERS="mana' 'quotes'
	rejects 'PROVIDERS: mana' 'is not NAME=value'
	rejects 'SIGN_KEY=/root/key' 'go together'
	rejects 'ACCEPT_LOSS=\xe2\x80\x9cODP\xe2\x80\x9d' 'plain names'
	rejects 'JOBS=0' 'above 0'
	rejects '\xff\xfeP\0R\0' 'UTF-16'
}

@test "config: nothing in it is run" {
	rejects "CC=\$(touch $ROOT/ran)" 'plain words'
	rejects "SOURCE=/\`touch $ROOT/ran\`" 'absolute path'
	[ ! -e "$ROOT/ran" ]
}

installed() # PACKAGE SOURCE VERSION
{
	mkdir -p "$ROOT/var/lib/dpkg"
	printf '%s\n' "Package: $1" 'Status: install ok installed' 'Architecture: all' "Source: $2" \
		"Version: $3" 'Maintainer: none' 'Description: none' '' >>"$ROOT/var/lib/dpkg/status"
}

download() # VERSION
{
	mkdir -p "$BATS_TEST_TMPDIR/deb/DEBIAN" "$ROOT/var/lib/rdma-backport/sources"
	printf '%s\n' 'Package: linux-source-6.1' 'Source: linux' "Version: $1" 'Architecture: all' \
		'Maintainer: none' 'Description: none' >"$BATS_TEST_TMPDIR/deb/DEBIAN/control"
	dpkg-deb -b "$BATS_TEST_TMPDIR/deb" "$ROOT/var/lib/rdma-backport/sources"
}

@test "source: only the exact version counts, installed or downloaded" {
	echo ID=debian >"$ROOT/etc/os-release"
	installed "linux-headers-$KVER" linux 6.1.27-1
	installed linux-source-6.1 linux 6.1.27-10
	touch "$ROOT/usr/src/linux-source-6.1.tar.xz"
	download 6.1.25-1
	run "$RB" source --root "$ROOT" "$KVER"
	[ "$status" = 1 ]
	[[ $output == *"apt-get download linux-source-6.1=6.1.27-1" ]]

	download 6.1.27-1
	[ "$("$RB" source --root "$ROOT" "$KVER")" = \
		"$ROOT/var/lib/rdma-backport/sources/linux-source-6.1_6.1.27-1_all.deb" ]
	sed -i 's/6.1.27-10/6.1.27-1/' "$ROOT/var/lib/dpkg/status"
	[ "$("$RB" source --root "$ROOT" "$KVER")" = "$ROOT/usr/src/linux-source-6.1.tar.xz" ]
}

@test "source: Ubuntu's azure kernel has a source package of its own" {
	echo ID=ubuntu >"$ROOT/etc/os-release"
	installed linux-headers-6.8.0-1015-azure linux-azure-6.8 6.8.0-1015.17~22.04.2
	installed linux-source-5.15.0 linux 5.15.0-122.132
	run "$RB" source --root "$ROOT" 6.8.0-1015-azure
	[ "$status" = 1 ]
	[[ $output == *"--only-source linux-azure-6.8=6.8.0-1015.17~22.04.2 && dpkg-source -x"* ]]
}

@test "source: an rpm kernel's is the source rpm that its package names" {
	local release=5.14.0-427.el9.x86_64 sources=$ROOT/var/lib/rdma-backport/sources

	printf '%s\n' 'Name: kernel' 'Version: 5.14.0' 'Release: 427.el9' 'Summary: none' 'License: none' \
		'BuildArch: noarch' '%description' '%install' \
		"install -D /dev/null %{buildroot}/lib/modules/$release/modules.order" \
		'%files' /lib/modules >"$ROOT/kernel.spec"
	rpmbuild --quiet -bb --define "_topdir $ROOT/rpm" "$ROOT/kernel.spec"
	rpm --root "$ROOT" -i --nodeps "$ROOT"/rpm/RPMS/noarch/*.rpm
	run "$RB" source --root "$ROOT" "$release"
	[ "$status" = 1 ]
	[[ $output == *"yumdownloader --source kernel-5.14.0-427.el9" ]]
	mkdir -p "$sources"
	touch "$sources/kernel-5.14.0-427.el9.src.rpm"
	[ "$("$RB" source --root "$ROOT" "$release")" = "$sources/kernel-5.14.0-427.el9.src.rpm" ]
}

@test "source: a kernel without a package, and a name that is no release" {
	run "$RB" source --root "$ROOT" "$KVER"
	[ "$status" = 1 ]
	[[ $output == *"/var/lib/rdma-backport/sources/$KVER" ]]
	mkdir -p "$ROOT/var/lib/rdma-backport/sources/$KVER"
	"$RB" source --root "$ROOT" "$KVER"
	run "$RB" source --root "$ROOT" ../..
	[ "$status" = 2 ]
}

@test "every file that states the version agrees with VERSION" {
	local version

	cd "$TOP"
	version=$(cat VERSION)
	grep -qxF "PACKAGE_VERSION=\"$version\"" dkms.conf
	[ "$(awk '/^Version:/ { print $2 }' rpm/rdma-backport.spec)" = "$version" ]
	[[ $(head -n 1 debian/changelog) == "rdma-backport ($version"[+\)]* ]]
}

@test "completion offers the commands and their options" {
	# shellcheck source=host/completion.bash
	. "$TOP/host/completion.bash"
	COMP_WORDS=(rdma-backport sta) COMP_CWORD=1
	_rdma_backport "$RB"
	[ "${COMPREPLY[*]}" = status ]
	COMP_WORDS=(rdma-backport status --j) COMP_CWORD=2
	_rdma_backport "$RB"
	[ "${COMPREPLY[*]}" = --json ]
}

@test "./install refuses a path that is not there, before it gets any package" {
	for setting in SOURCE=mk SOURCE_mana=/no/linux@v6.12 'QUEUE=. patches'; do
		run env -C "$BATS_TEST_TMPDIR" "$TOP/install" --plan "$setting"
		[[ $status == 2 && $output == *"${setting%%=*} names "*"which is not there." ]]
	done
}
