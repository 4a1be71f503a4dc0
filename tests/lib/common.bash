# shellcheck shell=bash
# For every test: paths, and isolation from the user's configuration.

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Downloads and what is unpacked from them. Safe to delete.
export RB_TEST_CACHE=${RB_TEST_CACHE:-/var/tmp/rdma-backport-cache-$UID}
export TOP RB=$TOP/build/rdma-backport
export LC_ALL=C.UTF-8 GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=/dev/null
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.org
export GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.org
PATH=$TOP/tests/lib:$PATH:/usr/sbin:/sbin

# cached NAME COMMAND...: prints the cache's folder NAME. If it is not there,
# COMMAND first fills the folder that it gets as its last argument.
cached()
{
	local dir=$RB_TEST_CACHE/$1

	shift
	mkdir -p "${dir%/*}"
	(
		flock 9
		[ ! -e "$dir.done" ] || exit 0
		rm -rf "$dir" && mkdir "$dir" && "$@" "$dir" >&2 9>&- && touch "$dir.done"
	) 9>"$dir.lock" && echo "$dir"
}
