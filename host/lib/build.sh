# shellcheck shell=bash disable=SC2154 # shares its variables with base.sh
# Runs the pipeline for one kernel, as the configuration asks.

export RDMA_BACKPORT_DATA=$top
# A make that runs us exports its command line, which is not meant for the pipeline.
unset MAKEFLAGS MFLAGS MAKELEVEL KERNELRELEASE ARCH SOURCE PREPARED QUEUE PROVIDERS KVER KDIR O

need_tool() # WHAT-FOR
{
	command -v rdma-backport >/dev/null ||
		because "$1 needs the rdma-backport command." \
			"Install the rdma-backport package, then $retry."
}

package_stamp()
{
	(cd "$top" && find VERSION src backports patches prepared/*/provenance -type f -print0 |
		sort -z | xargs -0 cat | cksum) 2>/dev/null
}

# The admin's trees hold a copy of the package's, so they follow an upgrade.
refresh_fixes()
{
	local stamp trees=("$state"/prepared/*/provenance)

	stamp=$(package_stamp)
	if has_fixes && [ -d "$top/prepared" ] && {
		[[ $stamp != "$(cat "$state/queue.stamp" 2>/dev/null)" || ${#trees[@]} = 0 ]] ||
			[ -n "$(find "$state/queue" -type f ! -name '.*' -newer "${trees[0]}")" ]
	}; then
		need_tool "a fix in $state/queue" || return
		say "Applying the fixes in $state/queue to version $version."
		rdma-backport fix refresh >&2 ||
			because "the fixes in $state/queue could not be applied to version $version." \
				"See why with 'rdma-backport fix refresh'; mend or remove the fix, then $retry." ||
			return
	fi
	echo "$stamp" >"$state/queue.stamp" || true
}

# Adds to $variables where the provider comes from.
choose_source() # PROVIDER
{
	local source

	source=$(source_of "$1")
	if [ "$source" = baseline ]; then
		has_fixes || return 0
		refresh_fixes || return
		[ ! -d "$state/prepared/$1" ] || variables+=("PREPARED_$1=$state/prepared")
		return 0
	fi
	need_tool "SOURCE=$source" || return
	if [ "$source" = own ] && ! source=$(rdma-backport source "$kver" 2>&1); then
		because "$(head -n 1 <<<"${source#*: }")" "$(tail -n +2 <<<"$source" | paste -sd ' ')"
		return
	fi
	variables+=("SOURCE_$1=$source")
}

# One job takes up to 1 GiB, and a kernel update must not run the host out of memory.
default_jobs()
{
	awk -v cpus="$(nproc)" '/^MemTotal:/ { n = int($2 / 1048576); print (n < 1 ? 1 : n < cpus ? n : cpus) }' \
		/proc/meminfo
}

# The module tree as it is without ours, which the build replaces: a baseline's
# mana_ib must not count as a user that an own-source mana would break.
view_without_ours() # DIR
{
	local file

	rm -rf "$1" && mkdir -p "$1" && ln -s "$moddir"/* "$1" && rm -f "$1/modules.dep" || return
	[ -e "$moddir/modules.dep" ] || return 0
	for file in $(our_files); do
		echo "${file#"$moddir"/}:"
	done | grep -vFf - "$moddir/modules.dep" >"$1/modules.dep"
}

run_make() # TARGET PROVIDERS
{
	local cc=${CC:-${conf[CC]-}}

	[ -z "$cc" ] || variables+=("CC=$cc")
	! has_fixes || variables+=("QUEUE=$state/queue")
	rm -rf "$out/report" "$out/report.txt"
	view_without_ours "$out/installed" || return
	make --no-print-directory -C "$top" -j"${conf[JOBS]:-$(default_jobs)}" "$1" O="$out" \
		KDIR="$kdir" MODDIR="$out/installed" PROVIDERS="$2" ACCEPT_LOSS="${conf[ACCEPT_LOSS]-}" \
		${conf[DEBUG_INFO]:+DEBUG_INFO=1} "${variables[@]}" 9<&- 2>&1 |
		tee "$records/build.log" | sed -u "/^rdma-backport $version for /,\$d" >&2
}

# It comes last, once it is known that the modules went in. tell() has the refusals.
show_report()
{
	awk -v RS= '!/^[a-z0-9]+: not built/ { print "\n" $0 }' "$out/report.txt" >&2
}

collect() # PROVIDER TARGET
{
	local record=$records/report/$1 outcome

	outcome=$(field state "$out/report/$1")
	# shellcheck disable=SC2046 # a list of names
	if [[ ! $outcome =~ ^(built|refused|failed)$ && $2$outcome != planplanned ]] ||
		! cp "$out/report/$1" "$record"; then
		because "the build did not finish; it was killed, the disk is full, or a program is missing." \
			"See $records/build.log, then $retry."
		record_outcome "$record" failed
	elif [[ $outcome == built || $outcome == planned ]] &&
		! check_unclaimed "$1" $(modules_of "$record"); then
		record_outcome "$record" refused
	else
		sed -i "s/^remedy=\$/remedy=Mend that, then $retry./" "$record"
		printf 'wishes=%s\ncore=%s\n' "$(wishes "$1")" "$(core_stamp)" >>"$record"
	fi
}

# Tells one build of a kernel from another under the same release.
core_stamp()
{
	find "$moddir/kernel" -name 'ib_core.ko*' -exec cat {} + | cksum | tr ' ' -
}

free_mib()
{
	df -Pm "$1" | awk 'NR == 2 { print $4 }'
}

# On a full disk, a build takes minutes to fail, and blames the compiler.
check_room()
{
	mkdir -p "$cache" && [ "$(free_mib "$cache")" -ge 256 ] && return
	because "$cache has less than 256 MiB free." "Make room there, then $retry."
}

# Writes a record in $records/report for each configured provider.
run_pipeline() # plan|modules
{
	local provider variables=() ready=()

	rm -rf "$records/report"
	mkdir -p "$records/report"
	has_fixes || refresh_fixes
	for provider in ${conf[PROVIDERS]}; do
		if ! check_core; then
			record_outcome "$records/report/$provider" refused
		elif ! check_headers || ! check_room || ! choose_source "$provider"; then
			record_outcome "$records/report/$provider" failed
		else
			ready+=("$provider")
		fi
	done
	[ ${#ready[@]} != 0 ] || return 0
	run_make "$1" "${ready[*]}"
	for provider in "${ready[@]}"; do
		collect "$provider" "$1"
	done
}

# The objects make the next build short, but the kernel's initramfs needs the room more.
trim_cache()
{
	[ ! -d "$out" ] || [ "$(free_mib "$out")" -ge 1024 ] || rm -rf "$out"
}
