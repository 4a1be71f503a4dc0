#!/usr/bin/env bats
# A Debian system with the package installed, booted with its own initramfs and udev.

load ../scenario

setup_file()
{
	[ "$UID" = 0 ] && [ -z "${IMAGE:-}" ] || return 0
	STOCK=$("$DEVICES/system-guest" stock)
	# shellcheck disable=SC2086 # a list
	[ -n "${INSTALLED:-}" ] || INSTALLED=$("$DEVICES/system-guest" installed ${PROVIDERS:-mana mlx4 mlx5})
	export STOCK INSTALLED
}

# What udev makes of the function on a copy of SYSTEM.
survey() # NAME SYSTEM SERIES
{
	"$TOP/tests/host/debian-root" copy "$2" "$BATS_TEST_TMPDIR/$1" &&
		"$DEVICES/system-guest" boot "$BATS_TEST_TMPDIR/$1" "$3" "$provider" \
			"$TOP/build/devices/$provider/system-$1"
}

# The devices must have the names that 6.12's own drivers give them, and keep those of 6.1's.
boots() # PROVIDER
{
	local provider=$1 ours newer older module

	needs_debian_kernel
	[ "$UID" = 0 ] || skip "only root can make a Debian system"
	[[ " ${PROVIDERS:-$provider} " == *" $provider "* ]] || skip "PROVIDERS leaves it out"
	ours=$(survey installed "$INSTALLED" 6.1)
	newer=$(survey newer "$STOCK" 6.12)
	older=$(survey older "$STOCK" 6.1)
	echo "# $(xargs <<<"$ours"); in-box 6.1: $(xargs <<<"$older")" >&3

	# shellcheck source=/dev/null
	VARIANT=eth . "$DEVICES/$provider/provider.sh"
	for module in $MODULES; do
		grep -qx "ours/$module" <<<"$ours"
	done
	[[ $newer == net/*infiniband/*verbs/* ]]
	[[ $older == net/* ]]
	diff <(echo "$newer") <(grep -v ^ours/ <<<"$ours")
	diff <(echo "$older") <(grep -xFe "$older" <<<"$ours")
}

@test "mana: the package's modules load by themselves, and the names stay" {
	boots mana
}

@test "mlx4: the package's modules load by themselves, and the names stay" {
	boots mlx4
}

@test "mlx5: the package's modules load by themselves, and the names stay" {
	boots mlx5
}
