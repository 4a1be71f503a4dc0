#!/usr/bin/env bats
# Definitions that the tree lacks, and a reference has.
# shellcheck disable=SC2016 # the dollar signs are sed's
load port

@test "a constant is carried over, and its commit named" {
	change upstream 's/^#define MANA_MAX_DEPTH.*/&\n#define MANA_BASE 10\n#define MANA_PAGE_SHIFT (MANA_BASE + 2)/' "$H"
	commit 'net: mana: Allow other page sizes'
	fix 's/>> PAGE_SHIFT/>> MANA_PAGE_SHIFT/'
	refused 'With --reference'
	run -0 "$RB" port --tree tree --reference upstream --apply fix.mbox
	[[ $output == *"$(git -C upstream rev-parse --short=12 HEAD^) (\"net: mana: Allow other page sizes\")"* ]]
	[[ $output == *'not the whole commit'* ]]
	cc -fsyntax-only -Wall -Werror -Itree/include "tree/$C"
}

@test "a reference may be a tarball or a revision" {
	earlier 's/^static void mana_count/static u32 mana_pages(u32 size)\n{\n\treturn size \/ 4096;\n}\n\n&/'
	fix 's/size >> PAGE_SHIFT/mana_pages(size)/'
	git -C upstream archive --prefix=linux/ -o ../linux.tar.gz HEAD
	run -0 "$RB" port --tree tree --reference linux.tar.gz fix.mbox
	[[ $output == *'+static u32 mana_pages'* ]]
	refused 'mana_pages is not declared' --reference upstream@HEAD~2
	run -0 "$RB" port --tree tree --reference upstream@HEAD^ --apply fix.mbox
	cc -fsyntax-only -Wall -Werror -Itree/include "tree/$C"
}

@test "what is the kernel's, or not self-contained, is not carried over" {
	earlier 's/^#define MANA_MAX_DEPTH.*/&\nenum {\n\tMANA_FIRST,\n\tMANA_SECOND,\n};\n#define MANA_ORDER(dev) ((dev)->order)/' "$H"
	mkdir upstream/include/rdma
	echo '#define IB_RATE_NEW 9' >upstream/include/rdma/ib_verbs.h
	earlier '2a #include <rdma/ib_verbs.h>' "$H"
	for use in 'IB_RATE_NEW:belongs to the kernel' 'MANA_SECOND:place in an enum' 'MANA_ORDER(dev):order is no member'; do
		fix "s/size >> .*;/size >> ${use%%:*};/"
		refused "${use#*:}" --reference upstream
		git -C upstream reset -q --hard HEAD^
	done
}
