# shellcheck shell=sh
# Shared by the steps. They run from the top folder, with the RB_ variables of settings.mk.
# shellcheck disable=SC2154,SC2034

set -eu
export LC_ALL=C
PATH=$PATH:/usr/sbin:/sbin
tab=$(printf '\t')
config=$RB_KDIR/.config
probes=$RB_OUT/probes
# Exists when no provider can be built for this kernel.
refusal=$RB_OUT/target-refused

# make runs the steps that call kbuild even under -n.
case ${MAKEFLAGS:-} in
[!\ -]*) case ${MAKEFLAGS%% *} in *=*) ;; *n*) exit 0 ;; esac ;;
esac

# Sets provider, record (its report), work (where it is compiled) and prepared.
select_provider()
{
	provider=$1 record=$RB_OUT/report/$1 work=$RB_OUT/work/$1
	prepared=$(printenv "RB_PREPARED_$1")
	prepared=${prepared:-$RB_OUT/prepared}/$1
}

say()
{
	printf '  %-7s %s\n' "$1" "$2"
}

# field FILE KEY: each value of KEY.
field()
{
	sed -n "s/^$2=//p" "$1"
}

# Replaces FILE by standard input, which may be reading it.
update()
{
	cat >"$1.new"
	mv "$1.new" "$1"
}

# conclude STATE [REASON REMEDY]: ends the step for this provider.
conclude()
{
	{
		echo "state=$1"
		[ $# = 1 ] || printf 'reason=%s\nremedy=%s\n' "$2" "$3"
		sed '/^state=/d' "$record"
	} | update "$record"
	exit 0
}

# The target's own build system, with the compiler that mk/target chose.
kbuild()
{
	while IFS= read -r setting; do
		set -- "$setting" "$@"
	done <"$probes/kbuild-settings"
	$RB_MAKE --no-print-directory -C "$RB_KDIR" "$@"
}
