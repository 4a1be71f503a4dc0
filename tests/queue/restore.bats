#!/usr/bin/env bats
# The queue in the pipeline: each fix is taken out of Debian's source, put back and compiled.
load queue

setup()
{
	cd "$BATS_TEST_TMPDIR" || return
	source_copy source
	mkdir queue
}

# As its own kernel's source, so that no rewrite runs.
prepare() # PROVIDER OPTION...
{
	"$RB" prepare --source source --kdir source --queue queue \
		--output out --providers "$@"
}

verdict() # PROVIDER ID
{
	sed -n "s/^fix=$2\t\([^\t]*\).*/\1/p" "out/$1/provenance"
}

compile() # PROVIDER FILE
{
	local tree=$PWD/out/$1/tree

	make -s -C "$(debian-kernel 6.12 kdir)" M="$tree/${2%/*}" KCFLAGS='-Werror -O1 -g0' \
		NOSTDINC_FLAGS="-nostdinc -I$tree/include -I$tree/include/uapi" "$(basename "$2" .c).o"
	[ -s "$tree/${2%.c}.o" ]
}

# The lines of a file as a set, so that a definition may come back in another place.
statements()
{
	tr -d ' \t\n' <"$1" | tr ';{}' '\n' | sort
}

restores() # FIX ID PROVIDER FILE
{
	"$TOP/tests/queue/unfix" "$1" source
	prepare "$3" --baseline "$(debian-kernel 6.12 source)"
	[ "$(verdict "$3" "$2")" = applied ]
	diff <(statements "$(debian-kernel 6.12 source)/$4") <(statements "out/$3/tree/$4")
	compile "$3" "$4"
}

@test "the baseline has every fix but our three to mlx4, and otherwise stays as it is" {
	prepare 'mana mlx4 mlx5'
	[ "$(cat out/*/provenance | grep -c $'^fix=.*\tpresent\t')" = 8 ]
	[ "$(grep -c $'^fix=.*\tapplied\t' out/mlx4/provenance)" = 3 ]
	[ "$(cat out/*/provenance | grep -c '^fix=')" = 11 ]
	for provider in mana mlx5; do
		diff -r "out/$provider"/{import,tree}
	done
}

@test "an early 6.12 gets the three fixes to XDP that older kernels need" {
	local folder=drivers/net/ethernet/mellanox/mlx5/core

	"$TOP/tests/queue/unfix" mlx5-xsk-striding-double-free source
	"$TOP/tests/queue/unfix" mlx5-xsk-legacy-double-free source
	"$TOP/tests/queue/unfix" mlx5-xdp-tx-leak source
	prepare mlx5
	[ "$(grep -c $'^fix=.*\tapplied\tnet/mlx5e: ' out/mlx5/provenance)" = 3 ]
	diff <(statements "$(debian-kernel 6.12 source)/$folder/en/xsk/rx.c") \
		<(statements "out/mlx5/tree/$folder/en/xsk/rx.c")
	[ "$(grep -c 'goto err_unmap;' "out/mlx5/tree/$folder/en/xdp.c")" = 1 ]
}

@test "restores mana's page shift" {
	restores mana-page-shift 9e517a8e9d9a mana "$MAIN"
}

@test "restores mlx4's saturating counters" {
	restores mlx4-pma-counters 61a3855bb726 mlx4 drivers/infiniband/hw/mlx4/mad.c
}

@test "so it does in a kernel that lacks U32_MAX, as 3.10 did" {
	"$TOP/tests/queue/unfix" mlx4-pma-counters source
	sed -i '/define ASSIGN_32BIT_COUNTER/,/while (0)/d' source/include/linux/mlx4/device.h
	grep -Rlw U32_MAX source | xargs sed -i 's/\bU32_MAX\b/OTHER_MAX/g'
	prepare mlx4 --baseline "$(debian-kernel 6.12 source)"
	[ "$(verdict mlx4 61a3855bb726)" = applied ]
	grep -rE '^#define U32_MAX\s+\(\(u32\)~0U\)' out/mlx4/tree
}

@test "restores mlx5's adapter page shift" {
	restores mlx5-adapter-page-shift 1b77d2bd753d mlx5 "$QP"
}

@test "restores mlx5's DCT priority" {
	restores mlx5-dct-priority 1ab52ac1e9bc mlx5 "$QP"
}

@test "restores mlx5's rate map, with the function from the baseline" {
	restores mlx5-rate-map 6fe6e5686398 mlx5 "$QP"
}

@test "the rate map also fits the spelling of old kernels" {
	"$TOP/tests/queue/unfix" mlx5-rate-map source
	sed -i 's/rdma_ah_set_static_rate(ah_attr, \(static_rate ?.*\));/ah_attr->static_rate = \1;/' "source/$QP"
	prepare mlx5 --baseline "$(debian-kernel 6.12 source)"
	grep -F 'ah_attr->static_rate = mlx5_to_ib_rate_map(static_rate);' "out/mlx5/tree/$QP"
}

@test "a missing constant comes from the baseline, and without one the fix is refused" {
	"$TOP/tests/queue/unfix" mana-page-shift source
	sed -i '/define MANA_PAGE_SHIFT/d; s/MANA_PAGE_SHIFT/12/' source/include/net/mana/*.h \
		source/drivers/infiniband/hw/mana/*.[ch]
	run prepare mana
	[ "$status" = 1 ]
	has MANA_PAGE_SHIFT
	[ ! -e out/mana ]
	prepare mana --baseline "$(debian-kernel 6.12 source)"
	grep -r 'define MANA_PAGE_SHIFT 12' out/mana/tree
	compile mana "$MAIN"
}

@test "the rate map is unavailable on a core that lacks a rate, also when prepared again" {
	"$TOP/tests/queue/unfix" mlx5-rate-map source
	sed -i '/IB_RATE_400_GBPS/d' source/include/rdma/ib_verbs.h
	sed -i '/case IB_RATE_400_GBPS/,+1d' "source/$QP"
	run prepare mlx5
	[ "$status" = 0 ]
	has 'unavailable: The kernel lacks IB_RATE_400_GBPS.'
	cmp "source/$QP" "out/mlx5/tree/$QP"
	mv out first
	"$RB" prepare --source first --output out
	[ "$(verdict mlx5 6fe6e5686398)" = unavailable ]
}

@test "a source without the faulty code is not affected" {
	sed -i '/gdma_page_type/d' "source/$MAIN"
	prepare mana
	[ "$(verdict mana 9e517a8e9d9a)" = 'not affected' ]
}

@test "a spelling that a fix does not know stops the run" {
	sed -i '/gdma_page_type =/s/MANA_PAGE_SHIFT/ilog2(PAGE_SIZE)/' "source/$MAIN"
	run prepare mana
	[ "$status" = 1 ]
	has 'the fix 9e517a8e9d9a'
	[ ! -e out/mana ]
}

@test "a plain patch is applied once, and then present" {
	marking_patch | tee queue/1.patch >queue/2.patch
	prepare mana
	[ "$(grep 'Bound the page count' out/mana/provenance | cut -f2 | xargs)" = 'applied present' ]
	[ "$(grep -cF "$MARK" "out/mana/tree/$MAIN")" = 1 ]
}

@test "a plain patch whose context has moved on is regenerated, and says so" {
	marking_patch >queue/1.patch
	sed -i 's/create_req->length = umem->length;/&\n\tcreate_req->page_addr_list_len = 0;/' "source/$MAIN"
	sed -i 's/size_dma_region %lu/length %lu/' "source/$MAIN"
	prepare mana
	grep $'\tregenerated\t.*Bound the page count' out/mana/provenance
	grep -F "$MARK" "out/mana/tree/$MAIN"
}

@test "a patch for two providers is split between them" {
	patch_of 'Both' "$MAIN" "s/create_req->page_count = .*/$MARK/" \
		drivers/infiniband/hw/mlx4/mad.c 's/cnt->tx_bytes) >> 2/cnt->tx_bytes) \/ 4/' >queue/1.patch
	prepare 'mana mlx4 mlx5'
	[ "$(grep -l $'\tapplied\tBoth' out/*/provenance | xargs)" = 'out/mana/provenance out/mlx4/provenance' ]
	[ ! -e out/mana/tree/drivers/infiniband/hw/mlx4 ]
}

@test "a patch that also changes ib_core is refused" {
	patch_of 'Core' "$MAIN" "s/create_req->page_count = .*/$MARK/" \
		include/rdma/ib_verbs.h 's/IB_RATE_400_GBPS/IB_RATE_401_GBPS/' >queue/1.patch
	run prepare mana
	[ "$status" = 1 ]
	has 'include/rdma/ib_verbs.h, which belongs to the kernel'
}

@test "a file in a queue that is no fix is an error" {
	echo 'a note' >queue/fix.txt
	run prepare mana
	[ "$status" = 2 ]
	has 'fix.txt holds no unified diff'
}
