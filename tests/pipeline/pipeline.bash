# shellcheck shell=bash
# For the pipeline's tests. Most use mana, the smallest provider.
# shellcheck source=tests/lib/common.bash
. "$(dirname "${BASH_SOURCE[0]}")/../lib/common.bash"
unset MAKEFLAGS MFLAGS MAKELEVEL
export MANA=drivers/net/ethernet/microsoft/mana

moddir() # SERIES
{
	echo "$(debian-kernel "$1" root)/lib/modules/$(debian-kernel "$1" release)"
}

# pipeline TARGET SERIES VARIABLE=VALUE...: make, for mana, into $O.
pipeline()
{
	make -C "$TOP" --no-print-directory -j"$(nproc)" "$1" KDIR="$(debian-kernel "$2" kdir)" \
		MODDIR="$(moddir "$2")" O="$O" PROVIDERS=mana "${@:3}"
}

# has TEXT: the output of the last "run" holds it.
has()
{
	# shellcheck disable=SC2154 # bats sets it
	grep -qF -- "$1" <<<"$output" || { echo "missing from the output: $1" && false; }
}

# The build failed, says TEXT, and left no module.
refused()
{
	# shellcheck disable=SC2154
	[ "$status" != 0 ] && has "$1" && [ -z "$(find "$O/modules" -type f)" ]
}

# small_source SERIES DIR: what mana needs of a kernel source, and one file that it does not.
small_source()
{
	mkdir "$2" && tar -c -C "$(debian-kernel "$1" source)" Makefile COPYING include/rdma \
		include/net/mana include/uapi/rdma drivers/net/ethernet/microsoft \
		drivers/infiniband/hw/mana drivers/infiniband/core/cq.c \
		drivers/base/auxiliary.c include/linux/auxiliary_bus.h | tar -x -C "$2"
}

# changed_kernel SERIES DIR: a copy of the headers that a test may edit.
changed_kernel()
{
	local kdir

	kdir=$(debian-kernel "$1" kdir)
	mkdir "$2" && cp -rs "$kdir"/{arch,include} "$2" &&
		cp "$kdir"/{.config,.kernelvariables,Makefile,Module.symvers} "$2" &&
		ln -s "$(readlink -f "$kdir/scripts")" "$(readlink -f "$kdir/tools")" "$2"
}

# A copy of the project that a test may edit.
changed_project() # DIR
{
	mkdir "$1" && cp -a "$TOP"/{Makefile,VERSION,host,mk,src,compat,backports,patches} "$1"
}
