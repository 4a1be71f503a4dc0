# shellcheck shell=bash
# A made-up system in $ROOT, with tiny modules that depmod and modinfo take for real ones.

module() # FILE [FIELD=VALUE...]
{
	local file=$1

	shift
	mkdir -p "${file%/*}"
	{
		echo '.section .modinfo,"a"'
		printf '.asciz "%s"\n' license=GPL "vermagic=$KVER " "$@"
		echo 'present: .byte 0'
	} | as -o "$file"
}

add_kernel() # RELEASE
{
	local dir=$ROOT/lib/modules/$1

	module "$dir/kernel/drivers/infiniband/core/ib_core.ko"
	module "$dir/kernel/drivers/net/mana.ko"
	mkdir -p "$ROOT/usr/src/headers-$1/include"
	ln -s "/usr/src/headers-$1" "$dir/build"
	touch -d 2026-01-01 "$dir"/modules.{order,builtin,builtin.modinfo}
	depmod -b "$ROOT" "$1"
}

make_host()
{
	ROOT=$BATS_TEST_TMPDIR/root KVER=6.1.0-9-amd64
	MODDIR=$ROOT/lib/modules/$KVER RECORDS=$ROOT/var/lib/rdma-backport/kernels/$KVER
	mkdir -p "$ROOT"/{boot,proc/sys/kernel,etc/{libibverbs.d,kernel/postinst.d},usr/src/rdma-backport-1}
	touch "$ROOT"/{etc/{debian_version,libibverbs.d/mana.driver},usr/src/rdma-backport-1/dkms.conf}
	install /dev/null "$ROOT/etc/kernel/postinst.d/dkms-rdma-backport"
	echo "$KVER" >"$ROOT/proc/sys/kernel/osrelease"
	echo PROVIDERS=mana >"$ROOT/etc/rdma-backport.conf"
	add_kernel "$KVER"
}

install_mana()
{
	local name

	for name in mana mana_ib; do
		module "$MODDIR/updates/dkms/$name.ko" rdma_backport=1 version=6.12.9+rb1 note=build-one
	done
	depmod -b "$ROOT" "$KVER"
	mkdir -p "$RECORDS"/{report,installed}
	printf '%b\n' state=built mode=baseline release=6.12.9 date=2026-06-01 origin=linux.tar.xz \
		'fix=abc123\tapplied\tRDMA/mana_ib: a "quoted" title' 'left_out=xdp\tthe kernel lacks it' \
		'module=mana\tkernel/drivers/net' 'module=mana_ib\tkernel/drivers/infiniband' \
		"wishes=$("$TOP/host/inspect" "$ROOT" "$KVER" | sed -n 's/^wanted=mana\t//p')" |
		tee "$RECORDS/report/mana" >"$RECORDS/installed/mana"
}

load_module() # NAME [VERSION BUILD-ID]
{
	local dir=$ROOT/sys/module/$1

	mkdir -p "$dir/notes"
	echo live >"$dir/initstate"
	[ $# = 1 ] || { echo "$2" >"$dir/version" && printf %s "$3" >"$dir/notes/.note.gnu.build-id"; }
}

make_initramfs() # PATH-IN-THE-MODULE-TREE...
{
	local dir

	dir=$(mktemp -d -p "$BATS_TEST_TMPDIR")
	(cd "$ROOT" && cp --parents "${@/#/lib/modules/$KVER/}" "$dir")
	(cd "$dir" && find . | cpio --quiet -o -H newc) | gzip >"$ROOT/boot/initrd.img-$KVER"
}

secure_boot()
{
	mkdir -p "$ROOT/sys/firmware/efi/efivars"
	printf '\6\0\0\0\1' >"$ROOT/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
}

# Like DKMS's, all of these keys have one name.
make_key() # PATH
{
	mkdir -p "${1%/*}"
	openssl req -new -x509 -nodes -subj '/CN=DKMS module signing key' -newkey rsa:2048 \
		-keyout "$1.key" -outform DER -out "$1.pub" 2>/dev/null
}

key_id() # CERTIFICATE
{
	openssl x509 -inform DER -in "$1" -noout -ext subjectKeyIdentifier | tail -n 1 | tr -d ': ' | tr A-F a-f
}

# The line that /proc/keys has for an enrolled certificate.
enrolled() # CERTIFICATE
{
	echo "1f2e3d4c I------     1 perm 1f010000     0     0 asymmetri DKMS module signing key:" \
		"$(key_id "$1"): X509.rsa 0a1b2c3d []"
}

# Runs the command that ends the last remedy in a text, on the made-up system's files.
type_remedy() # TEXT
{
	local command

	command=$(sed -n 's/.*[Rr]un: //p' <<<"$1" | tail -n 1 | sed -E "s,([ >])(/etc/|/boot/|/sys/),\1$ROOT\2,g")
	[ -n "$command" ] && bash -ec "$command"
}
