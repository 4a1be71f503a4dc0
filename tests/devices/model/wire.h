/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The Ethernet cable, with a mirror at its far end. An IPv4 or IPv6 unicast frame comes
 * back with its MAC and IP addresses swapped and its ports as they were, so a guest that
 * connects to its neighbour reaches its own server through both rings. Other frames are
 * dropped. No QEMU network backend is involved.
 *
 * The wire also does the offloads that every NIC does alike, and rejects wrong checksums.
 */
#ifndef MODEL_WIRE_H
#define MODEL_WIRE_H

#include "model.h"

enum model_rx {
	MODEL_RX_DONE,
	/* The port is down, no rule matches, or the frame is too long. */
	MODEL_RX_DROPPED,
	/* The ring is empty. The wire holds the frames back until model_wire_kick(). */
	MODEL_RX_WAIT,
};

struct model_frame {
	/* From the MAC header on, without FCS, padded to 60 bytes. Its checksums are right. */
	const uint8_t *data;
	size_t size;
	bool ipv6;
	/* IPPROTO_TCP, IPPROTO_UDP or another; 0 for a fragment. */
	uint8_t protocol;
	/* Offsets of the headers. */
	size_t l3, l4;
};

struct model_wire;
typedef enum model_rx model_receive_fn(struct model_wire *wire, const struct model_frame *frame);

/* One for each port, embedded in the provider's state. */
struct model_wire {
	struct model *model;

	/* Private to the shared code. */
	model_receive_fn *receive;
	GQueue frames;
	QEMUBH *deliver;
};

/* What the send descriptor asks for. */
struct model_offload {
	bool ip_checksum, l4_checksum;
	/* Not 0: cut the TCP payload into segments of this size. */
	unsigned int mss;
};

/* @receive is called from the main loop, never from within the functions below. */
void model_wire_init(struct model_wire *wire, struct model *m, model_receive_fn *receive);
void model_wire_send(struct model_wire *wire, const void *data, size_t size,
		     struct model_offload offload);
/* Call when the driver posts receive buffers, and when a ring goes away. */
void model_wire_kick(struct model_wire *wire);
/* Drops the frames on their way. */
void model_wire_flush(struct model_wire *wire);

/* The Toeplitz hash of the addresses and, for TCP and UDP, the ports. */
uint32_t model_frame_hash(const struct model_frame *frame, const uint8_t key[40]);
/* The one's complement sum of big-endian words, folded and not inverted. */
uint16_t model_checksum(const void *data, size_t size);

#endif
