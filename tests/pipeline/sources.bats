#!/usr/bin/env bats
# SOURCE= in each of its forms, the rewrites' own checks, and plain patches in the queue.
load pipeline
bats_require_minimum_version 1.5.0

setup_file()
{
	cd "$BATS_FILE_TMPDIR" || return
	small_source 6.12 linux-6.12
	tar -cJf linux-6.12.1.tar.xz linux-6.12
	"$RB" prepare --source linux-6.12 --providers mana --output expected
}

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	O=$PWD/out FILES=$BATS_FILE_TMPDIR
}

gives_the_same_tree() # SOURCE
{
	make -s -C "$TOP" prepare O="$O" PROVIDERS=mana SOURCE="$1"
	diff -r -x provenance "$FILES/expected/mana" "$O/prepared/mana"
	grep -x mode=baseline "$O/prepared/mana/provenance"
}

make_srpm() # FILE...
{
	local file n=0

	{
		printf '%s\n' 'Name: kernel' 'Version: 6.12' 'Release: 1' 'Summary: s' 'License: GPLv2'
		for file; do
			echo "Source$((n++)): $file"
		done
		echo %description
	} >kernel.spec
	rpmbuild --quiet -bs -D "_topdir $PWD" -D "_sourcedir $PWD" -D "_srcrpmdir $PWD" kernel.spec
}

@test "a directory: only the manifest's paths are taken" {
	gives_the_same_tree "$FILES/linux-6.12"
	[ -e "$O/prepared/mana/import/$MANA/mana_en.c" ]
	[ ! -e "$O/prepared/mana/import/drivers/infiniband/core" ]
}

@test "a tarball: only what is needed is unpacked" {
	cp -a "$FILES/linux-6.12" .
	truncate -s 30M linux-6.12/drivers/infiniband/core/large.c
	tar -czf large.tgz linux-6.12
	ulimit -f 20000
	gives_the_same_tree "$PWD/large.tgz"
}

@test "a tarball with a wrong checksum is refused, however it is compressed" {
	for packer in 'gzip 8' 'xz 28'; do
		tar -c -C "$FILES" linux-6.12 | "${packer% *}" -1 >bad.tar
		printf 'damage' | dd of=bad.tar bs=1 seek=$(($(stat -c %s bad.tar) - ${packer#* })) count=4 conv=notrunc
		run -2 "$RB" prepare --source bad.tar --providers mana --output out
		has 'cut off or damaged'
	done
}

@test "a tarball writes nothing outside its folder" {
	mkdir -p outside linked/linux tmp
	ln -s "$PWD/outside" linked/linux/include
	echo text >file
	tar -cf link.tar -C linked linux/include
	tar -rf link.tar --transform 's,file,linux/include/file,' file
	tar -cPf up.tar --transform 's,file,linux/include/../../../../../outside/file,' file
	for tarball in link.tar up.tar; do
		TMPDIR=$PWD/tmp run -2 "$RB" prepare --source $tarball --providers mana --output out
		has 'cannot be unpacked'
	done
	[ -z "$(ls outside)" ]
}

@test "a tarball without a top folder" {
	tar -czf flat.tgz -C "$FILES/linux-6.12" .
	gives_the_same_tree "$PWD/flat.tgz"
}

@test "a git tree at a ref, whatever its work tree holds" {
	cp -a "$FILES/linux-6.12" git@home
	git -C git@home init -q
	git -C git@home add .
	git -C git@home commit -qm one
	git -C git@home tag v1
	git -C git@home rm -qr "$MANA"
	git -C git@home commit -qm two
	gives_the_same_tree "$PWD/git@home@v1"
	run -2 "$RB" prepare --source git@home@v9 --output other
	has "has no commit 'v9'"
}

@test "a linux-source deb" {
	mkdir -p deb/DEBIAN deb/usr/src
	cp "$FILES/linux-6.12.1.tar.xz" deb/usr/src/linux-source-6.12.tar.xz
	printf '%s\n' 'Package: linux-source-6.12' 'Version: 1' 'Architecture: all' \
		'Maintainer: Test <test@example.org>' 'Description: test' >deb/DEBIAN/control
	dpkg-deb -Znone -b deb source.deb
	gives_the_same_tree "$PWD/source.deb"
}

@test "a kernel SRPM, unless it patches the drivers outside its tarball" {
	cp "$FILES/linux-6.12.1.tar.xz" .
	printf -- '--- a/init/main.c\n+++ b/init/main.c\n' >brand.patch
	make_srpm linux-6.12.1.tar.xz brand.patch
	gives_the_same_tree "$PWD/kernel-6.12-1.src.rpm"

	printf -- '--- a/%s\n+++ b/%s\n' "$MANA/mana_en.c" "$MANA/mana_en.c" >vendor.patch
	make_srpm linux-6.12.1.tar.xz vendor.patch
	run -1 "$RB" prepare --source kernel-6.12-1.src.rpm --providers mana --output other
	has 'outside its tarball (vendor.patch)'
}

@test "a prepared folder is prepared again without a kernel source" {
	gives_the_same_tree "$FILES/expected"
}

@test "a cut-off tarball is refused, and the last good tree stays" {
	cp -a "$FILES/expected" kept
	head -c -100 "$FILES/linux-6.12.1.tar.xz" >cut.tar.xz
	run -2 "$RB" prepare --source cut.tar.xz --providers mana --output kept
	has 'cut off or damaged'
	diff -r "$FILES/expected" kept
}

@test "what is no kernel source is refused" {
	run -2 "$RB" prepare --source missing --output out
	has 'missing does not exist'
	run -2 "$RB" prepare --source "$TOP" --providers mana --output out
	has 'is no kernel source'
}

@test "a source that is neither the target's own nor a baseline is refused" {
	run -1 "$RB" prepare --source "$(debian-kernel 5.10 source)" --providers mlx4 \
		--kdir "$(debian-kernel 6.1 kdir)" --output out
	has "neither the target kernel's own source (that is 6.1."
	[ ! -e out/mlx4 ]
}

@test "the target's own source gets no rewrites; the same release with other headers is not its own" {
	"$RB" prepare --source "$FILES/linux-6.12" --providers mana --output own \
		--kdir "$(debian-kernel 6.12 kdir)"
	grep -x mode=own own/mana/provenance
	diff -r own/mana/import own/mana/tree

	cp -a "$FILES/linux-6.12" other
	echo '/* a vendor was here */' >>other/include/rdma/ib_verbs.h
	"$RB" prepare --source other --providers mana --output out --kdir "$(debian-kernel 6.12 kdir)"
	grep -x mode=baseline out/mana/provenance
}

@test "the effects are the whole difference between the import and the tree" {
	cp -a "$FILES/expected/mana/import" tree
	cat "$FILES"/expected/mana/effects/*.patch | patch -d tree -p1 -F0
	diff -r tree "$FILES/expected/mana/tree"
}

@test "a rule that matches nothing, or only in part, stops the run and names itself" {
	cp -a "$FILES/linux-6.12" linux
	sed -i '/pprm\.\(napi\|netdev\)/d' "linux/$MANA/mana_en.c"
	run -1 "$RB" prepare --source linux --providers mana --output out
	has 'backports/page_pool_params.cocci: matches nothing'

	echo 'void f(struct other *p) { struct other pprm; p->x = pprm.napi; }' >>"linux/$MANA/mana_en.c"
	run -1 "$RB" prepare --source linux --providers mana --output out
	has "backports/page_pool_params.cocci: matches only in part: it misses $MANA/mana_en.c:"
	[ ! -e out/mana ]
}

@test "a rule that guards more than it covers stops the run" {
	cp -a "$FILES/linux-6.12" linux
	printf 'void f(struct page_pool_params other)\n{\n\tother.napi = NULL;\n}\n' >>"linux/$MANA/mana_en.c"
	run -1 "$RB" prepare --source linux --providers mana --output out
	has "backports/page_pool_params.cocci: guards code in $MANA/mana_en.c that"
	[ ! -e out/mana ]
}

@test "an integrity MR starts at zero on every kernel" {
	[ "$(grep -B 1 -h 'ibmr->iova = 0;' "$(built prepared mlx5)/mlx5/tree/drivers/infiniband/hw/mlx5/mr.c" |
		grep -c -e '#if' -e 'iova = 0')" = 1 ]
}

@test "a plain patch is applied, recognised as present, or stops the run" {
	mkdir queue
	cp -a "$FILES/linux-6.12" a
	cp -a a b
	sed -i 's/^\tpprm.nid = .*/&\n\tpprm.offset = 0;/' "b/$MANA/mana_en.c"
	diff -up {a,b}/"$MANA/mana_en.c" >queue/0001-offset.patch || true

	"$RB" prepare --source a --providers mana --queue queue --output out
	grep -c $'\tapplied\t' out/mana/provenance | grep -x 1
	grep -q 'pprm.offset = 0;' "out/mana/tree/$MANA/mana_en.c"

	"$RB" prepare --source b --providers mana --queue queue --output again
	run ! grep $'\tapplied\t' again/mana/provenance
	diff -r out/mana/tree again/mana/tree

	sed -i 's/^+\tpprm.offset = 0;/+\tpprm.offset = mana_no_such_call();/; s/^ \tpprm.\(.*\) = .*/ \tother.\1 = 1;/' queue/*
	run -1 "$RB" prepare --source a --providers mana --queue queue --output third
	has refused
	[ ! -e third/mana ]
}
