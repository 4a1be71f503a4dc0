#!/usr/bin/env bats
# The packages themselves, and the ways to install that need none.

load ../../lib/common
load ../system

setup()
{
	SYSTEM=$BATS_TEST_TMPDIR/system
	VERSION=$(cat "$TOP/VERSION")
}

new_system() # LAYER
{
	debian-root new "$SYSTEM" bookworm "$1"
	KVER=$(inside ls /lib/modules)
	save_tree
}

@test "lintian finds no error" {
	lintian --allow-root --fail-on error "$(packaged debs)"/*.changes "$(packaged kmods)"/*.deb
}

@test "rpmlint finds no error" {
	rpmlint --rpmlintrc "$TOP/rpm/rpmlintrc" "$(packaged rpms)"/*.rpm "$(packaged kmods)"/*.rpm
}

@test "the DKMS package has the trees, their provenance and licences, and depends on no spatch" {
	local deb files

	deb=$(echo "$(packaged debs)"/rdma-backport-dkms_*.deb)
	files=$(dpkg-deb -c "$deb")
	for path in prepared/mana/{provenance,import/drivers/,tree/drivers/} history patches/ backports/ copyright; do
		[[ $files == *"/$path"* ]]
	done
	[[ ! $(dpkg-deb -f "$deb" Depends) =~ coccinelle|linux-source|git ]]
}

@test "the tool's deb and rpm have the man page and the completion" {
	local files

	for files in "$(dpkg-deb -c "$(packaged debs)"/rdma-backport_*.deb)" \
		"$(rpm -qlp "$(packaged rpms)"/rdma-backport-[0-9]*.x86_64.rpm)"; do
		[[ $files == */usr/bin/rdma-backport* && $files == */man1/rdma-backport.1* ]]
		[[ $files == */bash-completion/completions/rdma-backport* ]]
	done
}

@test "make dist gives the same bytes from another folder, umask and time, and from its own tarball" {
	local n source

	source=$(debian-kernel 6.12 source)
	cd "$BATS_TEST_TMPDIR"
	for n in 022 077; do
		(umask $n && git clone -q "$TOP" $n && mkdir $n/build && cp "$RB" $n/build &&
			make -s -C $n -o build/rdma-backport dist PROVIDERS=mana SOURCE="$source")
	done
	cmp {022,077}/dist/*.tar.gz
	tar -xf 022/dist/*.tar.gz
	make -s -C "rdma-backport-$VERSION" dist
	cmp {022,"rdma-backport-$VERSION"}/dist/*.tar.gz
}

@test "the source rpm rebuilds with no network, apt, spatch or kernel source" {
	debian-root new "$SYSTEM" bookworm dkms
	online apt-get -qq install --no-install-recommends rpm gcc libc6-dev pkg-config libarchive-dev libglib2.0-dev libkmod-dev
	inside "rm /usr/bin/apt*; rpmbuild --quiet --rebuild --nodeps $(packages rpms)/*.src.rpm"
	[[ $(inside 'rpm -qlp /root/rpmbuild/RPMS/noarch/*.rpm') == */prepared/mana/provenance* ]]
}

@test "a kmod deb installs from an apt repository on a host with no compiler, and comes out again" {
	new_system fresh
	mkdir "$SYSTEM/upper/repository"
	cp "$(packaged kmods)"/*.deb "$SYSTEM/upper/repository"
	(cd "$SYSTEM/upper/repository" && dpkg-scanpackages . >Packages)
	online "echo 'deb [trusted=yes] file:/repository ./' >/etc/apt/sources.list.d/fleet.list
		apt-get -qq update -o Dir::Etc::sourcelist=sources.list.d/fleet.list -o Dir::Etc::sourceparts=- --no-list-cleanup
		apt-get -qq install --no-install-recommends rdma-backport-modules-$KVER; test ! -e /usr/bin/cc"
	is_served "$KVER"
	[ "$(inside "modinfo -k $KVER -F signer mana")" != "" ]
	[ "$(problems)" = "" ]
	[[ $(inside "run-parts --arg=6.1.0-999-amd64 --regex=^rdma /etc/kernel/postinst.d" 2>&1) == *"no kmod package for 6.1.0-999"* ]]
	inside "run-parts --test /etc/kernel/postinst.d | grep rdma-backport"
	online "apt-get -qq install --no-install-recommends $(packages debs)/rdma-backport_*.deb"
	man_paths_exist 3
	inside "dpkg --purge rdma-backport-modules-$KVER"
	tree_is_as_before
	is_in_box "$KVER"

	inside "install -D /lib/modules/$KVER/{kernel/drivers/infiniband/core,updates}/ib_core.ko"
	[[ $(inside 'dpkg -i /repository/*.deb' 2>&1) == *"kept the in-box driver"*MLNX_OFED* ]]
	is_in_box "$KVER"
}

@test "without root, make deb names the packages that it lacks" {
	new_system dkms
	run inside "cd /tmp; tar -xf $(packages debs)/rdma-backport-*.tar.gz; setpriv --reuid 65534 make -C rdma-backport-$VERSION deb"
	[[ $status == 2 && $output == *"Run: sudo apt-get install "*debhelper*libglib2.0-dev* && $output != *coccinelle* ]]
}

@test "apt installs from the repository of make repo, and refuses a package that was changed" {
	new_system dkms
	cp -r "$(signed_repository)" "$SYSTEM/upper/repository"
	inside 'rm -f /etc/apt/sources.list{,.d/*}; cp /repository/rdma-backport.sources /etc/apt/sources.list.d
		cp /repository/rdma-backport.asc /usr/share/keyrings; apt-get -qq --error-on=any update
		apt-get -qq install --no-install-recommends rdma-backport; rdma-backport --version'
	run inside 'echo >>/repository/apt/rdma-backport-dkms_*.deb; apt-get -qq install --no-install-recommends rdma-backport-dkms'
	[[ $status != 0 && $output == *"Hash Sum mismatch"* ]]
}

@test "a clone works with plain dkms add and install, once the baseline is there" {
	local tarball

	new_system fixes
	online "grep -v ^linux-source /mnt/top/tool/packages | xargs apt-get -qq install --no-install-recommends"
	tarball=$(debian-kernel 6.12 tarball)
	git clone -q "$TOP" "$SYSTEM/upper/root/clone"
	inside "ln -s /mnt/cache${tarball#"$RB_TEST_CACHE"} /usr/src; echo PROVIDERS=mana >/etc/rdma-backport.conf
		dkms add /root/clone; dkms install rdma-backport/$VERSION -k $KVER"
	is_served "$KVER"
}
