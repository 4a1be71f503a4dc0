#!/usr/bin/env bats
# What 122d54d stored. The record and the queue in format-1/ are as it wrote them on Debian 12.

load ../lib/common
load staged-host

setup()
{
	local stored=$BATS_TEST_DIRNAME/format-1 core

	stage_host
	cp -r "$TOP"/{backports,patches} "$PACKAGE"
	ln -s "$(built prepared mana)" "$PACKAGE/prepared"
	SOURCE_RELEASE=$(sed -n 's/^release=//p' "$PACKAGE/prepared/mana/provenance") builds mana new
	install_mana
	make_initramfs updates/dkms/mana.ko
	cp "$stored/rdma-backport.conf" "$ROOT/etc"
	install -D -m 644 -t "$RDMA_BACKPORT_STATE/queue" "$stored"/*.patch
	# The record names the kernel's ib_core by its checksum.
	core=$(cksum <"$MODDIR/kernel/drivers/infiniband/core/ib_core.ko" | tr ' ' -)
	sed "s/^core=.*/core=$core/" "$stored/mana" | tee "$RECORDS/report/mana" >"$RECORDS/installed/mana"
}

@test "format 1: the configuration, the queue and the records open whole" {
	# shellcheck disable=SC2016 # the inner shell expands them
	run bash -c '. "$0/host/lib/base.sh"; read_config; for key in "${!conf[@]}"; do echo "$key=${conf[$key]}"; done | sort
		version=0.1.0 settings_digest mana' "$PACKAGE"
	[ "$(xargs <<<"$output")" = "ACCEPT_LOSS=MLX5_SF CC=ccache gcc DEBUG_INFO= JOBS=2 PROVIDERS=mana \
SOURCE=baseline SOURCE_mlx5=own $(sed -n 's/^wishes=//p' "$RECORDS/installed/mana")" ]
	[ "$(rdma-backport fix list --json | jq -c '.fixes[] | select(.from == "admin") | [.id, .title]')" = '["d199a2f1b5da","site"]' ]
	[ "$({ rdma-backport status --root "$ROOT" --json || true; } | jq -c '.kernels[0].providers[0] |
		[.source[], .fixes[].verdict, (.left_out | length), (.modules[] | .disk)]')" = \
		'["baseline","6.12.122","2026-12-17","source-150259","present","applied",3,"ours","ours"]' ]
}

@test "format 1: its modules outlast a failed build, and give way to one that has the queue's fix" {
	cp -r "$ROOT/pipeline/mana" "$ROOT/sound"
	fails mana
	run rdma-backport-apply
	[ "$status, $(on_disk mana mana_ib), $(in_image mana mana_ib)" = "1, build-one build-one, build-one build-one" ]
	cp "$ROOT"/sound/* "$ROOT/pipeline/mana"
	rdma-backport-apply
	[ "$(on_disk mana mana_ib), $(find "$MODDIR/updates" -name '*.ko' | wc -l)" = "new new, 2" ]
	grep -P '^fix=d199a2f1b5da\t(applied|regenerated)\tsite$' "$RECORDS/installed/mana"
}
