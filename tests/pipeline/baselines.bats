#!/usr/bin/env bats
# Baselines and providers are data, and a baseline comes only from a signed archive.
load pipeline
bats_require_minimum_version 1.5.0

new_key() # NAME
{
	gpg -q --batch --passphrase '' --quick-generate-key "$1@example.org" ed25519 sign &&
		gpg -q --export "$1@example.org" >"$FILES/$1.gpg"
}

setup_file()
{
	export FILES=$BATS_FILE_TMPDIR GNUPGHOME=$BATS_FILE_TMPDIR/gnupg
	mkdir -m 700 "$GNUPGHOME"
	new_key archive && new_key stranger
}

teardown_file()
{
	gpgconf --kill gpg-agent
}

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	O=$PWD/out
	changed_project project
	mkdir project/src/small
	printf 'baseline %s\n' '9.2 next' '9.1 next' '9.0 old' >project/src/small/manifest
	export DEBIAN_MIRROR=copy:$PWD/archive DEBIAN_KEYRING=$FILES/archive.gpg
}

# publish SUITE KEY VERSION...: the suite then holds these releases of linux-source.
publish()
{
	local list=main/binary-all/Packages suite=archive/dists/$1 version deb

	mkdir -p "$suite/${list%/*}" archive/pool
	for version in "${@:3}"; do
		deb=pool/linux-source-${version%.*}_${version}_all.deb
		echo "Linux $version" >"archive/$deb"
		printf '%s\n' "Package: linux-source-${version%.*}" "Version: $version" 'Architecture: all' \
			"Filename: $deb" "Size: $(wc -c <"archive/$deb")" "SHA256: $(sha256sum <"archive/$deb" | cut -c -64)" ''
	done >"$suite/$list"
	printf '%s\n' "Suite: $1" "Date: $(date -Ru)" "Architectures: all $(dpkg --print-architecture)" 'Components: main' \
		SHA256: " $(sha256sum <"$suite/$list" | cut -c -64) $(wc -c <"$suite/$list") $list" >"$suite/Release"
	rm -f "$suite/InRelease"
	[ "$2" = nobody ] || gpg -q --batch -u "$2@example.org" --clearsign -o "$suite/InRelease" "$suite/Release"
}

get()
{
	make -s -C project baselines PROVIDERS=small
}

chosen()
{
	(cd project && cat "$(mk/baseline small)")
}

apt_set_up()
{
	find /etc/apt /var/lib/apt /var/cache/apt -type f -printf '%p %s %T@\n' | sort
}

@test "the newest known source is got, once, and apt's set-up stays as it was" {
	publish next archive 9.3.1 9.2.4 9.1.9
	before=$(apt_set_up)
	run -0 get
	[ "$(chosen)" = 'Linux 9.2.4' ]
	[ "$(apt_set_up)" = "$before" ]
	run -0 get
	[[ $output != *GET* ]]

	publish next archive 9.2.5
	cp "$DEBIAN_KEYRING" project/key.gpg
	DEBIAN_KEYRING=key.gpg run -0 get
	[ "$(ls project/build/baselines)" = linux-source-9.2_9.2.5_all.deb ]
}

@test "a mirror that lags does not take a newer source away" {
	publish next archive 9.2.10
	run -0 get
	publish next archive 9.2.9
	run -0 get
	has 'linux-source-9.2_9.2.10_all.deb, which is newer than what next has'
	[ "$(chosen)" = 'Linux 9.2.10' ]
}

@test "when the archive has moved on, an older known source serves, and one that was got stays" {
	publish next archive 9.3.1
	publish old archive 9.0.7
	run -0 get
	has 'small: did not get Linux 9.2: next does not have it.'
	[ "$(chosen)" = 'Linux 9.0.7' ]

	publish next archive 9.1.9
	run -0 get
	rm -r archive
	run -0 get
	[ "$(chosen)" = 'Linux 9.1.9' ]
}

@test "nothing is taken with a stranger's signature, with none, or with another digest" {
	printf '%s "true";\n' Acquire::AllowInsecureRepositories APT::Get::AllowUnauthenticated >lax.conf
	export APT_CONFIG=$PWD/lax.conf
	for key in stranger nobody; do
		publish next $key 9.2.4
		run -2 get
		has 'did not get Linux 9.2: next cannot be read'
	done
	publish next archive 9.2.4
	echo 'Linux 6.6.6' >archive/pool/linux-source-9.2_9.2.4_all.deb
	run -2 get
	has 'Hash Sum mismatch'
	has 'none of its baselines is to be had'
	[ ! -e project/build/baselines ]
}

in_project() # ARGUMENT...
{
	RDMA_BACKPORT_DATA=$PWD/project TOP=$PWD/project PATH=${RB%/*}:$PATH pipeline "$@"
}

@test "a new baseline is a line, and rules and the manifest's lines say which they are for" {
	small_source 6.12 linux
	sed -i 's/^PATCHLEVEL = .*/PATCHLEVEL = 9/' linux/Makefile
	run -2 in_project prepare 6.1 SOURCE="$PWD/linux"
	has 'nor a baseline'

	printf '%s\n' 'baseline 6.9' 'before 6.10 lacks this: a reason' 'since 6.10 lacks that: a reason' \
		>>project/src/mana/manifest
	printf '%s\n' '# providers: mana' '# before: 6.10' '# covers: Azure' s/Azure/Older/g >project/backports/older.sed
	printf '%s\n' '# providers: mana' '# since: 6.10' '# covers: Microsoft' s/Microsoft/Newer/g >project/backports/newer.sed
	in_project plan 6.1 SOURCE="$PWD/linux"
	grep 'Microsoft Older' "$O/prepared/mana/tree/$MANA/gdma_main.c"
	[ "$(grep -oE '^left_out=th(is|at)' "$O/report/mana")" = left_out=this ]
}

# shipped VARIABLE=VALUE...: the provenance of the mana that an installation from the project would get.
shipped()
{
	rm -rf stage project/build
	in_project install-dkms-files 6.1 DESTDIR="$PWD/stage" "$@" >&2 &&
		cat stage/usr/src/*/prepared/mana/provenance
}

@test "a release tarball's own trees give way to a source that is named, and take a queue" {
	cp -a "$TOP"/{dkms.conf,man,packaging} project
	cp -R "$(built prepared mana)" project/prepared
	small_source 6.12 linux
	sed -i 's/^SUBLEVEL = .*/SUBLEVEL = 999/' linux/Makefile
	shipped BASELINE="$PWD/linux" | grep -x release=6.12.999
	shipped SOURCE_mana="$PWD/linux" | grep -x release=6.12.999
	mkdir queue
	shipped QUEUE="$PWD/queue" | grep -xF "$(grep ^release= project/prepared/mana/provenance)"
}

@test "a new provider is a manifest, and its name in the rules that it needs: erdma builds for 6.12" {
	mkdir project/src/erdma
	printf '%s\n' 'baseline 6.12' 'import drivers/infiniband/hw/erdma' 'import include/uapi/rdma/erdma-abi.h' \
		'module erdma drivers/infiniband/hw/erdma INFINIBAND_ERDMA always' >project/src/erdma/manifest
	sed -i 's/^# providers: .*/& erdma/' project/backports/callbacks.sed
	in_project modules 6.12 PROVIDERS=erdma BASELINE="$(debian-kernel 6.12 source)"
	run ! grep -i warning: "$O/erdma.log"
	modinfo -F rdma_backport_source "$O/modules/erdma.ko" | grep '^baseline 6\.12\.'
	modinfo -F alias "$O/modules/erdma.ko" | grep '^pci:v00001DED'
}
