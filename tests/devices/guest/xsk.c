// SPDX-License-Identifier: GPL-2.0-only
/*
 * xsk INTERFACE PEER [drop]: receives on queue 0 through a zero-copy AF_XDP socket what it sends to
 * the mirror at PEER, then sends through that socket too, and checks every byte.
 *
 * The fill ring is kept short of what the driver wants, so that refills fail halfway. With "drop"
 * it also sends frames that XDP drops, so that the driver has buffers of its own to free then.
 */
#include <arpa/inet.h>
#include <err.h>
#include <linux/bpf.h>
#include <linux/if_link.h>
#include <linux/if_xdp.h>
#include <net/if.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probe.h"

#define FRAME 4096
#define FRAMES 100
#define RING 512
#define ROUNDS 600
#define HEADERS 42
#define PATIENCE 600

struct ring {
	uint32_t *producer, *consumer;
	void *entries;
};

static struct ring fill, completed, rx, tx;
static uint8_t *umem;
/* Which frames the kernel has. The last one is for sending. */
static bool given[FRAMES];

static long must(long result, const char *call)
{
	if (result < 0)
		err(1, "%s", call);
	return result;
}

#define MUST(call, ...) must((long)call(__VA_ARGS__), #call)
/* The size ends at @last, since an initializer need not clear the rest of a union. */
#define BPF(command, last, ...)                                                             \
	must(syscall(SYS_bpf, command, &(union bpf_attr){ __VA_ARGS__ },                    \
		     offsetof(union bpf_attr, last) + sizeof(((union bpf_attr *)0)->last)), \
	     #command)

static void redirect_even(unsigned int interface, int xsk)
{
	int map = BPF(BPF_MAP_CREATE, max_entries, .map_type = BPF_MAP_TYPE_XSKMAP, .key_size = 4,
		      .value_size = 4, .max_entries = 1);
	const struct bpf_insn code[] = {
		{ BPF_LDX | BPF_MEM | BPF_W, BPF_REG_2, BPF_REG_1,
		  offsetof(struct xdp_md, data_end) },
		{ BPF_LDX | BPF_MEM | BPF_W, BPF_REG_3, BPF_REG_1, offsetof(struct xdp_md, data) },
		{ BPF_ALU64 | BPF_SUB | BPF_X, BPF_REG_2, BPF_REG_3 },
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_0, 0, 0, XDP_DROP },
		{ BPF_JMP | BPF_JSET | BPF_K, BPF_REG_2, 0, 5, 1 },
		{ BPF_LD | BPF_DW | BPF_IMM, BPF_REG_1, BPF_PSEUDO_MAP_FD, 0, map },
		{},
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_2, 0, 0, 0 },
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_3, 0, 0, XDP_DROP },
		{ BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_redirect_map },
		{ BPF_JMP | BPF_EXIT },
	};
	int program = BPF(BPF_PROG_LOAD, license, .prog_type = BPF_PROG_TYPE_XDP,
			  .insns = (uintptr_t)code, .insn_cnt = sizeof(code) / sizeof(*code),
			  .license = (uintptr_t) "GPL");
	int queue = 0;

	BPF(BPF_MAP_UPDATE_ELEM, value, .map_fd = map, .key = (uintptr_t)&queue,
	    .value = (uintptr_t)&xsk);
	BPF(BPF_LINK_CREATE, link_create.flags,
	    .link_create = { .prog_fd = program,
			     .target_ifindex = interface,
			     .attach_type = BPF_XDP,
			     .flags = XDP_FLAGS_DRV_MODE });
}

static struct ring map_ring(int xsk, int option, off_t page, struct xdp_ring_offset *at,
			    size_t size)
{
	char *area;

	MUST(setsockopt, xsk, SOL_XDP, option, &(int){ RING }, sizeof(int));
	area = (char *)MUST(mmap, NULL, at->desc + RING * size, PROT_READ | PROT_WRITE, MAP_SHARED,
			    xsk, page);
	return (struct ring){ (void *)(area + at->producer), (void *)(area + at->consumer),
			      area + at->desc };
}

static void give(uint64_t frame)
{
	given[frame] = true;
	((uint64_t *)fill.entries)[*fill.producer % RING] = frame * FRAME;
	__atomic_fetch_add(fill.producer, 1, __ATOMIC_RELEASE);
}

static int open_socket(unsigned int interface)
{
	struct sockaddr_xdp address = { AF_XDP, XDP_ZEROCOPY | XDP_USE_NEED_WAKEUP, interface };
	struct xdp_umem_reg region = { .len = (FRAMES + 1) * FRAME, .chunk_size = FRAME };
	int xsk = MUST(socket, AF_XDP, SOCK_RAW, 0);
	struct xdp_mmap_offsets at;

	region.addr = MUST(mmap, NULL, region.len, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	umem = (uint8_t *)(uintptr_t)region.addr;
	MUST(setsockopt, xsk, SOL_XDP, XDP_UMEM_REG, &region, offsetof(typeof(region), flags));
	MUST(getsockopt, xsk, SOL_XDP, XDP_MMAP_OFFSETS, &at, &(socklen_t){ sizeof(at) });
	fill = map_ring(xsk, XDP_UMEM_FILL_RING, XDP_UMEM_PGOFF_FILL_RING, &at.fr, 8);
	completed =
		map_ring(xsk, XDP_UMEM_COMPLETION_RING, XDP_UMEM_PGOFF_COMPLETION_RING, &at.cr, 8);
	rx = map_ring(xsk, XDP_RX_RING, XDP_PGOFF_RX_RING, &at.rx, sizeof(struct xdp_desc));
	tx = map_ring(xsk, XDP_TX_RING, XDP_PGOFF_TX_RING, &at.tx, sizeof(struct xdp_desc));
	for (int frame = 0; frame < FRAMES; frame++)
		give(frame);
	MUST(bind, xsk, (void *)&address, sizeof(address));
	return xsk;
}

/* Polling also wakes the driver. */
static void await(int xsk, const struct ring *ring, const char *what)
{
	for (int i = 0; __atomic_load_n(ring->producer, __ATOMIC_ACQUIRE) == *ring->consumer; i++) {
		if (i == PATIENCE)
			errx(1, "nothing is %s", what);
		MUST(poll, &(struct pollfd){ xsk, POLLIN }, 1, 50);
	}
}

/* Leaves a copy of the frame in the place for sending, and returns its size. */
static uint32_t receive(int xsk, const uint8_t *data, size_t size)
{
	struct xdp_desc got;

	await(xsk, &rx, "received");
	got = ((struct xdp_desc *)rx.entries)[*rx.consumer % RING];
	__atomic_fetch_add(rx.consumer, 1, __ATOMIC_RELEASE);
	if (got.addr / FRAME >= FRAMES || !given[got.addr / FRAME])
		errx(1, "frame %llu has come twice", got.addr / FRAME);
	if (got.len != HEADERS + size || memcmp(umem + got.addr + HEADERS, data, size))
		errx(1, "a frame is wrong");
	given[got.addr / FRAME] = false;
	memcpy(umem + FRAMES * FRAME, umem + got.addr, got.len);
	return got.len;
}

static void swap(uint8_t *first, size_t size)
{
	uint8_t kept[6];

	memcpy(kept, first, size);
	memcpy(first, first + size, size);
	memcpy(first + size, kept, size);
}

static void send_back(int xsk, uint32_t size)
{
	swap(umem + FRAMES * FRAME, 6);
	swap(umem + FRAMES * FRAME + 26, 4);
	((struct xdp_desc *)tx.entries)[*tx.producer % RING] =
		(struct xdp_desc){ FRAMES * FRAME, size };
	__atomic_fetch_add(tx.producer, 1, __ATOMIC_RELEASE);
	MUST(sendto, xsk, NULL, 0, MSG_DONTWAIT, NULL, 0);
	await(xsk, &completed, "sent");
	__atomic_fetch_add(completed.consumer, 1, __ATOMIC_RELEASE);
}

int main(int argc, char **argv)
{
	struct sockaddr_in peer = { AF_INET, htons(PROBE_PORT) };
	int udp = MUST(socket, AF_INET, SOCK_DGRAM, 0), xsk;
	uint8_t data[1400];

	if (argc < 3 || !if_nametoindex(argv[1]) || !inet_aton(argv[2], &peer.sin_addr))
		errx(2, "usage: xsk INTERFACE PEER [drop]");
	MUST(setrlimit, RLIMIT_MEMLOCK, &(struct rlimit){ RLIM_INFINITY, RLIM_INFINITY });
	xsk = open_socket(if_nametoindex(argv[1]));
	redirect_even(if_nametoindex(argv[1]), xsk);

	for (size_t round = 0; round < ROUNDS; round++) {
		size_t size = 32 + round * 62 % (sizeof(data) - 32);

		for (size_t i = 0; i < size; i++)
			data[i] = round + i * 7;
		if (argv[3])
			MUST(sendto, udp, data, size - 1, 0, (void *)&peer, sizeof(peer));
		MUST(sendto, udp, data, size, 0, (void *)&peer, sizeof(peer));
		send_back(xsk, receive(xsk, data, size));
		receive(xsk, data, size);
		/* They go back in bursts, so a buffer that the pool lists twice is seen. */
		for (int frame = 0; round % 8 == 7 && frame < FRAMES; frame++)
			if (!given[frame])
				give(frame);
	}
	printf("%d frames received, and %d sent\n", 2 * ROUNDS, ROUNDS);
	return 0;
}
