// SPDX-License-Identifier: GPL-2.0-only
/* Does to each of the traffic program's datagrams what it asks for, and passes all else. */
#include <linux/bpf.h>

#include "probe.h"

#ifdef WITHOUT_REDIRECT
/* For a kernel whose verifier knows neither the call nor the member. */
#define bpf_redirect(ifindex, flags) XDP_ABORTED
#define ENTRANCE(context) 0
#else
static long (*const bpf_redirect)(__u32 ifindex, __u64 flags) = (void *)BPF_FUNC_redirect;
#define ENTRANCE(context) ((context)->ingress_ifindex)
#endif
typedef long copy_fn(struct xdp_md *context, __u32 offset, void *data, __u32 size);
static copy_fn *const bpf_xdp_load_bytes = (void *)BPF_FUNC_xdp_load_bytes;
static copy_fn *const bpf_xdp_store_bytes = (void *)BPF_FUNC_xdp_store_bytes;

struct datagram {
	__u8 macs[2][6];
	__u16 type;
	__u8 ip_start[9], protocol, ip_checksum[2], ips[2][4];
	__u16 source_port, port, length, checksum;
	struct probe probe;
} __attribute__((packed));

static inline __attribute__((always_inline)) void swap(__u8 *a, __u8 *b, unsigned int size)
{
	for (unsigned int i = 0; i < size; i++) {
		__u8 byte = a[i];

		a[i] = b[i];
		b[i] = byte;
	}
}

static inline __attribute__((always_inline)) int decide(struct xdp_md *context,
							struct datagram *datagram)
{
	__u32 action;

	if (datagram->type != __builtin_bswap16(0x0800) || datagram->protocol != 17 ||
	    datagram->port != __builtin_bswap16(PROBE_PORT))
		return XDP_PASS;

	action = datagram->probe.action;
	if (action == PROBE_DROP)
		return XDP_DROP;
	if (action != PROBE_TX && action != PROBE_REDIRECT)
		return XDP_PASS;

	datagram->probe.action = PROBE_BOUNCED;
	datagram->checksum = 0;
	/* What leaves by the port meets the mirror, which swaps these back. */
	if (action == PROBE_TX || datagram->probe.target == ENTRANCE(context)) {
		swap(datagram->macs[0], datagram->macs[1], sizeof(datagram->macs[0]));
		swap(datagram->ips[0], datagram->ips[1], sizeof(datagram->ips[0]));
	}
	return action == PROBE_TX ? XDP_TX : bpf_redirect(datagram->probe.target, 0);
}

__attribute__((section("xdp"))) int obey(struct xdp_md *context)
{
	struct datagram *datagram = (void *)(long)context->data;

	if ((void *)(datagram + 1) > (void *)(long)context->data_end)
		return XDP_PASS;
	return decide(context, datagram);
}

/* For frames of several buffers, of which the first may be empty. */
__attribute__((section("xdp.frags"))) int obey_in_pieces(struct xdp_md *context)
{
	struct datagram datagram;
	int verdict;

	if (bpf_xdp_load_bytes(context, 0, &datagram, sizeof(datagram)))
		return XDP_PASS;
	verdict = decide(context, &datagram);
	return bpf_xdp_store_bytes(context, 0, &datagram, sizeof(datagram)) ? XDP_ABORTED : verdict;
}

__attribute__((section("license"))) char licence_name[] = "GPL";
