#!/usr/bin/env bats
# Where a build is at hand, the result is compiled without being asked.
# shellcheck disable=SC2016 # the dollar signs are make's
load port

# prepare DIR: what "make modules_prepare" leaves, and a Kbuild of one rule.
prepare()
{
	mkdir -p "$1"/include/{config,generated}
	touch "$1"/include/{config/auto.conf,generated/asm-offsets.h}
	printf 'object.o:\n\tcc -c -Wall -I$(M)/include -Iinclude -o $(M)/$@ $(M)/object.c\n' >>"$1/Makefile"
}

# Only a compiler sees this.
WARNS='s/queue->depth = depth/queue->depth = queue->ring/'

@test "a configured tree" {
	fix "$WARNS"
	run -0 "$RB" port --tree tree fix.mbox
	[[ $output == *'Nothing was compiled'* ]]
	prepare tree
	refused 'makes integer from pointer'
}

@test "a warning that the tree had before does not count" {
	fix "$DOORBELL"
	drift "$WARNS"
	prepare tree
	ported applied "$DOORBELL"
	[[ $output == *'Compiled 1 touched object'* ]]
}

@test "installed headers of the tree's release, and of no other" {
	local installed=(unshare -rm sh -c 'mount -t overlay -o lowerdir=lib:/lib/ none /lib/ && exec "$@"' -)

	mkdir -p lib/modules/6.1.7-1
	"${installed[@]}" true || skip 'no mount namespace for a /lib/modules of our own'
	cp -r tree lib/modules/6.1.7-1/build
	prepare lib/modules/6.1.7-1/build
	fix "$WARNS"
	run -1 "${installed[@]}" "$RB" port --tree tree fix.mbox
	[[ $output == *'makes integer from pointer'* ]]
	drift 's/^SUBLEVEL.*/SUBLEVEL = 8/' Makefile
	run -0 "${installed[@]}" "$RB" port --tree tree fix.mbox
}
