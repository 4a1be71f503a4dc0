# shellcheck shell=bash
# Runs Debian's RDMA programs on PROVIDER's model. The variables of device-guest apply.
# shellcheck source=tests/devices/scenario.bash
. "$(dirname "${BASH_SOURCE[0]}")/../scenario.bash"

SUITES=$DEVICES/rdma

needs_rdma()
{
	[ "$PROVIDER" != mana ] || ! lacking mana-rdma || skip "mana is a netdev alone on this kernel"
}

# The programs must all succeed, and the model must have nothing to object to.
programs() # NAME...
{
	local modules=rdma_ucm more=()

	needs_rdma
	if lacking nvme || lacking cm-loopback; then
		set -- "${@/#nvme/}"
	fi
	! lacking cm-loopback || set -- "${@/#rping/}"
	[[ " $* " != *" own-rdma-core "* ]] || more=(--add "$("$SUITES/build-suites" rdma-core)")
	[[ " $* " != *" nvme "* ]] || modules+=" nvmet-rdma nvme-rdma brd"
	run_script rdma --env "PROGRAMS=$*" --modules "$modules" --memory 512 --timeout 900 \
		--userland "$("$SUITES/build-suites" userland)" "${more[@]}"
}

# Some of the tests send what the model does not know, or what is wrong on purpose.
needs_connection_manager()
{
	needs_rdma
	[ "$(provider_says GENERATION)" = newer ] || skip "mana from $(baseline-series mana) has no connection manager"
	! lacking driver-ids || skip "Debian 14's rdma-core cannot find mana on this kernel"
}

run_pyverbs() # LOGS
{
	REJECTS=allowed "$DEVICES/device-guest" "$PROVIDER" "$1" "$DEVICES/guest/rdma.sh" \
		--env PROGRAMS=pyverbs --env "TESTS=${PYVERBS:-}" --modules rdma_ucm --memory 1024 \
		--userland "$("$SUITES/build-suites" python)" --add "$("$SUITES/build-suites" pyverbs)" \
		--program "$SUITES/run-pyverbs" --cpus 1 >/dev/null
}

# What a kernel's own driver leaks, as EL9.4's mlx5 does, takes nothing from its verdicts.
run_in_box_pyverbs() # LOGS
{
	run_pyverbs "$1" || grep -qx '== unload' "$1/output"
}

verdicts() # LOGS
{
	awk '$1 == "result" { sub(/^tests\./, "", $2); print $2, $3 }' "$1/output" | LC_ALL=C sort
}

# Prints the verdicts of a kernel's own modules. They are kept until a test's file changes.
in_box_verdicts() # KERNEL IMAGE
{
	local -x DRIVERS=in-box KERNEL=$1 IMAGE=$2 ACCEPT_LOSS=
	local key logs

	key=$({
		if [ -n "$IMAGE" ]; then cat "$IMAGE"; else debian-kernel "${KERNEL%:*}" release; fi
		echo "$KERNEL ${VARIANT:-eth} ${PYVERBS:-}"
		"$DEVICES/inputs" "$PROVIDER"
	} | md5sum | cut -c -16)
	logs=$(cached "oracle/$PROVIDER-pyverbs-$key" run_in_box_pyverbs) && verdicts "$logs"
}

# Prints a pattern for the tests of what this kernel or these modules are without, if there are any.
left_out()
{
	local file

	for file in "$SUITES"/without-*; do
		! lacking "${file##*/without-}" || sed '/^#/d' "$file"
	done | paste -sd '|'
}

# Before 4.19 ib_core lacks too much for 6.12's verdicts to apply, so only the kernel's own driver counts.
pyverbs_as_in_box()
{
	local ours=$BATS_TEST_TMPDIR/ours theirs=$BATS_TEST_TMPDIR/theirs

	run_pyverbs "$LOGS" && verdicts "$LOGS" >"$ours" && in_box_verdicts '' "$IMAGE" >"$theirs" || return
	echo "# $(grep -c ' pass$' "$ours") pass; the kernel's own driver passes $(grep -c ' pass$' "$theirs")" >&3
	grep -q ' pass$' "$ours" && ! LC_ALL=C join "$theirs" "$ours" | grep -E ' pass (fail|skip)$'
}

# Ours must give each test the verdict that Debian's 6.12 gives it, but for those in "differences",
# and must pass each that the kernel's own driver passes.
pyverbs() # LEAST_PASSED [in-box]
{
	local ours=$BATS_TEST_TMPDIR/ours theirs=$BATS_TEST_TMPDIR/theirs status=0 whole=${PYVERBS:-} omitted

	choose_logs pyverbs
	omitted=$(left_out)
	[ -z "$omitted" ] || local -x PYVERBS="^(?!.*($omitted)).*($whole)"
	! lacking kverbs || { pyverbs_as_in_box; return; }
	run_pyverbs "$LOGS" && verdicts "$LOGS" >"$ours" &&
		PYVERBS=$whole in_box_verdicts 6.12 '' >"$theirs" || return
	[ -z "$omitted" ] || sed -Ei "/$omitted/d" "$theirs"
	echo "# $(grep -c ' pass$' "$ours") pass, $(grep -c ' skip$' "$ours") skip and" \
		"$(grep -c ' fail$' "$ours") fail; on 6.12, $(grep -c ' pass$' "$theirs") pass" >&3
	LC_ALL=C join -a 1 -a 2 -e none -o auto "$theirs" "$ours" | awk '$2 != $3' >"$LOGS/diff"
	if sed "s/^/$PROVIDER /" "$LOGS/diff" | grep -vEf <(sed '/^#/d; /^$/d' "$SUITES/differences"); then
		echo "nothing explains the lines above: the verdict on 6.12, then ours"
		status=1
	fi
	if [ -n "${2:-}" ]; then
		in_box_verdicts "${KERNEL:-6.1}" "${IMAGE:-}" >"$theirs" || return
		echo "# the kernel's own driver passes $(grep -c ' pass$' "$theirs")" >&3
		if LC_ALL=C join "$theirs" "$ours" | grep -E ' pass (fail|skip)$'; then
			echo "the kernel's own driver passes the tests above"
			status=1
		fi
	fi
	[ -n "${PYVERBS:-}" ] || [ "$(grep -c ' pass$' "$ours")" -ge "$1" ] || status=1
	return "$status"
}
