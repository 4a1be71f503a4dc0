# shellcheck shell=bash disable=SC2154 # shares its variables with base.sh
# Would our modules load on this host? A check that fails says why, through because().

check_headers()
{
	local command

	! has_headers || return 0
	if is_debian; then
		command="apt-get install linux-headers-$kver"
	else
		command="yum install 'kernel-devel-uname-r = $kver'"
	fi
	because "the kernel's headers are missing." "Install them: $command"
}

# Looks at the files, since depmod may not have run since they arrived.
check_core()
{
	local file

	file=$(added_modules | grep -E -m 1 '/ib_(core|uverbs)\.ko') || return 0
	because "the RDMA core is not the kernel's own: MLNX_OFED or the like installed ${file#"$moddir"/}." \
		"Remove that package, or empty PROVIDERS in $config_file; then $retry."
}

check_unclaimed() # PROVIDER MODULE...
{
	local file

	for file in $(added_modules "${@:2}"); do
		is_ours "$file" ||
			because "another package installed ${file#"$moddir"/}." \
				"Remove it, or drop $1 from PROVIDERS in $config_file; then $retry." ||
			return
	done
}

efi_flag() # NAME
{
	local file

	for file in "$root/sys/firmware/efi/efivars/$1"-*; do
		# The value follows four bytes of attributes, and efivarfs cannot seek.
		[ "$(od -An -tu1 "$file" | awk 'NR == 1 { print $5 }')" != 1 ] || return 0
	done
	return 1
}

# Prints why the kernel takes only signed modules. The running kernel speaks for the next one.
enforcement()
{
	if efi_flag SecureBoot && ! efi_flag MokSBStateRT; then
		echo "Secure Boot is on"
	elif grep -qsx Y "$root/sys/module/module/parameters/sig_enforce" ||
		grep -qsx CONFIG_MODULE_SIG_FORCE=y "$kdir/.config" "$root/boot/config-$kver"; then
		echo "the kernel enforces module signatures"
	elif grep -qsE '\[(integrity|confidentiality)\]' "$root/sys/kernel/security/lockdown"; then
		echo "the kernel is locked down"
	else
		return 1
	fi
}

hex()
{
	tr -d ': \t\n' | tr A-F a-f | sed 's/^0*//'
}

x509() # CERTIFICATE OPTION
{
	openssl x509 -in "$1" -inform DER -noout "$2" 2>/dev/null ||
		openssl x509 -in "$1" -noout "$2" 2>/dev/null
}

# A signature names its certificate by the serial number.
certificate_of() # SERIAL
{
	local file

	for file in ${conf[SIGN_CERT]-} "$kmods/$kver/signer.der" /var/lib/dkms/mok.pub \
		/var/lib/shim-signed/mok/MOK.der /root/mok.der \
		$(sed -n 's/^ *mok_certificate=["'\'']*\([^"'\'' ]*\).*/\1/p' "$root"/etc/dkms/framework.conf \
			"$root"/etc/dkms/framework.conf.d/*.conf 2>/dev/null); do
		[ "$(x509 "$root$file" -serial | cut -d= -f2 | hex)" != "$1" ] || { echo "$file" && return; }
	done
	return 1
}

kernel_has_key() # IDENTIFIER
{
	[ ${#1} -ge 8 ] && grep -qsE " asymmetri[c ] *.*: 0*$1: X509" "$root/proc/keys"
}

# Names will not do: every key that DKMS makes has the same one.
check_signature() # FILE
{
	local why serial certificate

	why=$(enforcement) || return 0
	serial=$(modinfo -F sig_key "$1" 2>/dev/null | hex)
	[ -n "$serial" ] || because "$why, and the modules are not signed." \
		"Set SIGN_KEY and SIGN_CERT in $config_file to an enrolled key, then $retry." ||
		return
	! kernel_has_key "$serial" || return 0
	certificate=$(certificate_of "$serial") ||
		because "$why, and no certificate was found for the modules' key ($serial)." \
			"Install openssl, set SIGN_KEY and SIGN_CERT in $config_file, then $retry." ||
		return
	kernel_has_key "$(x509 "$root$certificate" -text |
		sed -n '/Subject Key Identifier/{n;p;}' | hex)" ||
		because "$why, and the kernel does not trust the modules' key." \
			"Enrol it (mokutil --import $certificate), reboot, then $retry."
}

check_signatures() # FILE...
{
	local file

	for file; do
		check_signature "$file" || return
	done
}

has_hook()
{
	local hooks=("$root"/etc/kernel/postinst.d/*rdma-backport
		"$root"/{etc,usr/lib}/kernel/install.d/*rdma-backport.install)

	[ ${#hooks[@]} != 0 ]
}
