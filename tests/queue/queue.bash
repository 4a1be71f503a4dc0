# shellcheck shell=bash
# shellcheck source=tests/pipeline/pipeline.bash
. "$(dirname "${BASH_SOURCE[0]}")/../pipeline/pipeline.bash"
export MAIN=drivers/infiniband/hw/mana/main.c QP=drivers/infiniband/hw/mlx5/qp.c

# source_copy DIR: the baseline, as a source that a test may change with sed -i or unfix.
source_copy()
{
	local from

	from=$(debian-kernel 6.12 source)
	mkdir -p "$1" && cp -a "$from"/{Makefile,COPYING} "$1" &&
		{ cp -al "$from"/{include,drivers} "$1" 2>/dev/null || cp -a "$from"/{include,drivers} "$1"; }
}

# patch_of TITLE FILE SED-SCRIPT...: a mail that makes these edits to the baseline.
patch_of()
{
	local from

	from=$(debian-kernel 6.12 source)
	printf 'From: A <a@example.org>\nSubject: [PATCH] %s\n\nA reason.\n---\n' "$1"
	for ((i = 2; i < $#; i += 2)); do
		sed "${*:i+1:1}" "$from/${!i}" | diff -up -L "a/${!i}" -L "b/${!i}" "$from/${!i}" - || true
	done
}

# A change to mana_ib that no release has, and the text that shows it in a tree.
export MARK='create_req->page_count = min_t(size_t, num_pages_total, U32_MAX);'
marking_patch()
{
	patch_of 'RDMA/mana_ib: Bound the page count' "$MAIN" "s/create_req->page_count = .*/$MARK/"
}
