// SPDX-License-Identifier: GPL-2.0-only
#include "wire.h"
#include "log.h"
#include "qemu/main-loop.h"

#define MAC_SIZE 6
#define ETHER_HEADER 14
#define ETHER_MINIMUM 60
#define IPV4_HEADER 20
#define IPV6_HEADER 40
#define TCP_HEADER 20
#define UDP_HEADER 8
#define TCP_FIN_PSH 0x09
#define TCP_CWR 0x80
#define MAX_FRAMES_IN_FLIGHT 8192

struct queued_frame {
	struct model_frame frame;
	uint8_t data[];
};

uint16_t model_checksum(const void *data, size_t size)
{
	const uint8_t *bytes = data;
	uint64_t sum = size % 2 ? bytes[size - 1] << 8 : 0;

	for (size_t i = 0; i + 1 < size; i += 2)
		sum += lduw_be_p(bytes + i);
	while (sum >> 16)
		sum = (sum >> 16) + (sum & 0xffff);
	return sum;
}

/* Source and destination follow each other in both versions of IP. */
static size_t addresses_at(const struct model_frame *frame)
{
	return frame->l3 + (frame->ipv6 ? 8 : 12);
}

static size_t address_size(const struct model_frame *frame)
{
	return frame->ipv6 ? 16 : 4;
}

static bool has_ports(const struct model_frame *frame)
{
	return frame->protocol == IPPROTO_TCP || frame->protocol == IPPROTO_UDP;
}

uint32_t model_frame_hash(const struct model_frame *frame, const uint8_t key[40])
{
	size_t size = 2 * address_size(frame);
	uint32_t hash = 0, window = ldl_be_p(key);
	uint8_t input[36];

	memcpy(input, frame->data + addresses_at(frame), size);
	if (has_ports(frame)) {
		memcpy(input + size, frame->data + frame->l4, 4);
		size += 4;
	}
	for (size_t bit = 0; bit < size * 8; bit++) {
		if (input[bit / 8] >> (7 - bit % 8) & 1)
			hash ^= window;
		window = window << 1 | (key[bit / 8 + 4] >> (7 - bit % 8) & 1);
	}
	return hash;
}

/* Returns false for a frame that the mirror does not answer. */
static bool parse(struct model_frame *frame)
{
	const uint8_t *data = frame->data;

	frame->l3 = ETHER_HEADER;
	if (frame->size < ETHER_HEADER + 4 + IPV4_HEADER || data[0] & 1)
		return false;
	if (lduw_be_p(data + frame->l3 - 2) == 0x8100)
		frame->l3 += 4;

	switch (lduw_be_p(data + frame->l3 - 2)) {
	case 0x0800:
		frame->l4 = frame->l3 + MAX((data[frame->l3] & 0xf) * 4, IPV4_HEADER);
		frame->protocol =
			lduw_be_p(data + frame->l3 + 6) & 0x3fff ? 0 : data[frame->l3 + 9];
		break;
	case 0x86dd:
		frame->ipv6 = true;
		frame->l4 = frame->l3 + IPV6_HEADER;
		frame->protocol = data[frame->l3 + 6] == IPPROTO_FRAGMENT ? 0 : data[frame->l3 + 6];
		break;
	default:
		return false;
	}
	return frame->l4 + (frame->protocol == IPPROTO_TCP ? TCP_HEADER : UDP_HEADER) <=
	       frame->size;
}

/* Where the IP packet ends; padding may follow. */
static size_t packet_end(const struct model_frame *frame)
{
	if (frame->ipv6)
		return frame->l4 + lduw_be_p(frame->data + frame->l3 + 4);
	return frame->l3 + lduw_be_p(frame->data + frame->l3 + 2);
}

static uint16_t l4_sum(const struct model_frame *frame)
{
	size_t size = packet_end(frame) - frame->l4;
	uint16_t parts[] = {
		htons(model_checksum(frame->data + addresses_at(frame), 2 * address_size(frame))),
		htons(frame->protocol),
		htons(size),
		htons(model_checksum(frame->data + frame->l4, size)),
	};

	return model_checksum(parts, sizeof(parts));
}

/* Fills in the checksums that are offloaded. Returns what is wrong with the frame, if anything. */
static const char *finish(struct queued_frame *queued, struct model_offload offload)
{
	const struct model_frame *frame = &queued->frame;
	uint8_t *ip = queued->data + frame->l3;
	uint8_t *check = queued->data + frame->l4 + (frame->protocol == IPPROTO_TCP ? 16 : 6);

	if (packet_end(frame) > frame->size || packet_end(frame) < frame->l4)
		return "IP length";
	if (!frame->ipv6 && offload.ip_checksum) {
		stw_be_p(ip + 10, 0);
		stw_be_p(ip + 10, ~model_checksum(ip, frame->l4 - frame->l3));
	}
	if (!frame->ipv6 && model_checksum(ip, frame->l4 - frame->l3) != 0xffff)
		return "IP checksum";
	if (!has_ports(frame))
		return NULL;
	if (offload.l4_checksum) {
		stw_be_p(check, 0);
		stw_be_p(check, (uint16_t)~l4_sum(frame)	       ?:
					frame->protocol == IPPROTO_UDP ? ~0 :
									 0);
	}
	if (frame->protocol == IPPROTO_UDP && !lduw_be_p(check))
		return NULL;
	return l4_sum(frame) == 0xffff ? NULL : "TCP or UDP checksum";
}

static void swap_halves(uint8_t *data, size_t half)
{
	uint8_t first[16];

	memcpy(first, data, half);
	memcpy(data, data + half, half);
	memcpy(data + half, first, half);
}

static void mirror(struct model_wire *wire, struct queued_frame *queued,
		   struct model_offload offload)
{
	const char *wrong = finish(queued, offload);

	if (wrong)
		model_reject(wire->model, "sent a frame with a wrong %s", wrong);
	if (wrong || wire->frames.length >= MAX_FRAMES_IN_FLIGHT) {
		g_free(queued);
		return;
	}
	swap_halves(queued->data, MAC_SIZE);
	swap_halves(queued->data + addresses_at(&queued->frame), address_size(&queued->frame));
	queued->frame.size = MAX(queued->frame.size, ETHER_MINIMUM);
	g_queue_push_tail(&wire->frames, queued);
}

/* The first @head bytes of @frame, then @size bytes from @offset. */
static struct queued_frame *cut(const struct model_frame *frame, size_t head, size_t offset,
				size_t size)
{
	struct queued_frame *queued = g_malloc0(sizeof(*queued) + MAX(head + size, ETHER_MINIMUM));

	memcpy(queued->data, frame->data, head);
	memcpy(queued->data + head, frame->data + offset, size);
	queued->frame = *frame;
	queued->frame.data = queued->data;
	queued->frame.size = head + size;
	return queued;
}

static void segment(struct model_wire *wire, const struct model_frame *frame, unsigned int mss)
{
	const struct model_offload all = { .ip_checksum = true, .l4_checksum = true };
	bool is_tcp = frame->protocol == IPPROTO_TCP;
	size_t head = frame->l4 + (is_tcp ? (frame->data[frame->l4 + 12] >> 4) * 4 : UDP_HEADER);

	if (!has_ports(frame) || head >= frame->size) {
		model_reject(wire->model, "segmentation of a frame without TCP or UDP payload");
		return;
	}
	if (frame->size - frame->l4 > UINT16_MAX)
		log_big_send(frame->size);
	for (size_t offset = head; offset < frame->size; offset += mss) {
		size_t size = MIN(mss, frame->size - offset);
		struct queued_frame *queued = cut(frame, head, offset, size);
		uint8_t *ip = queued->data + frame->l3, *l4 = queued->data + frame->l4;

		if (frame->ipv6) {
			stw_be_p(ip + 4, head + size - frame->l4);
		} else {
			stw_be_p(ip + 2, head + size - frame->l3);
			stw_be_p(ip + 4, lduw_be_p(ip + 4) + (offset - head) / mss);
		}
		if (is_tcp) {
			stl_be_p(l4 + 4, ldl_be_p(l4 + 4) + offset - head);
			l4[13] &= ~(offset + size < frame->size ? TCP_FIN_PSH : 0);
			l4[13] &= ~(offset > head ? TCP_CWR : 0);
		} else {
			stw_be_p(l4 + 4, UDP_HEADER + size);
		}
		mirror(wire, queued, all);
	}
}

void model_wire_send(struct model_wire *wire, const void *data, size_t size,
		     struct model_offload offload)
{
	struct model_frame frame = { .data = data, .size = size };

	if (!parse(&frame))
		return;
	if (offload.mss)
		segment(wire, &frame, offload.mss);
	else
		mirror(wire, cut(&frame, 0, 0, size), offload);
	model_wire_kick(wire);
}

static void deliver(void *opaque)
{
	struct model_wire *wire = opaque;
	struct queued_frame *queued;

	while ((queued = g_queue_pop_head(&wire->frames))) {
		if (wire->receive(wire, &queued->frame) == MODEL_RX_WAIT) {
			g_queue_push_head(&wire->frames, queued);
			break;
		}
		g_free(queued);
	}
}

void model_wire_kick(struct model_wire *wire)
{
	if (wire->frames.length)
		qemu_bh_schedule(wire->deliver);
}

void model_wire_flush(struct model_wire *wire)
{
	while (wire->frames.length)
		g_free(g_queue_pop_head(&wire->frames));
}

void model_wire_init(struct model_wire *wire, struct model *m, model_receive_fn *receive)
{
	*wire = (struct model_wire){
		.model = m,
		.receive = receive,
		.deliver = qemu_bh_new(deliver, wire),
	};
}
