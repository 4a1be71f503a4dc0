// SPDX-License-Identifier: GPL-2.0-only
/*
 * Talks to itself by way of the mirror at PEER, and checks every byte that comes back.
 *
 * traffic tcp PEER MIB [COMMAND...]
 *	Streams MIB MiB. With COMMAND it streams while that runs, and MIB MiB after.
 * traffic udp PEER MTU COUNT [drop | tx | redirect INTERFACE [ENTRANCE]]
 *	Sends datagrams of all sizes, of which none may be lost. The last words tell the XDP
 *	program what to do with every second one, and where that has to come in again.
 */
#define _GNU_SOURCE
#include <err.h>
#include <net/if.h>
#include <netdb.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

/* Enough flows to reach every receive ring. */
#define FLOWS 6
#define WINDOW 32
#define PATIENCE_MS 120000
/* Over 64 KiB, so that a single write can fill a packet of BIG TCP. */
#define CHUNK 131072
/* A prime, so that data that is out of place by pages or buffers differs. */
#define PERIOD 65521
#define IP_UDP_HEADERS 28

static uint8_t pattern[PERIOD + CHUNK];

static void make_pattern(void)
{
	for (size_t i = 0; i < sizeof(pattern); i++)
		pattern[i] = i < PERIOD ? random() >> 8 : pattern[i - PERIOD];
}

static const uint8_t *pattern_at(uint64_t position)
{
	return pattern + position % PERIOD;
}

static long must(long result, const char *call)
{
	if (result < 0)
		err(1, "%s", call);
	return result;
}

#define MUST(call, ...) must(call(__VA_ARGS__), #call)

static struct addrinfo *resolve(const char *host, int family, int type)
{
	struct addrinfo hints = { AI_PASSIVE | AI_NUMERICHOST, family, type }, *found;
	char port[8];

	snprintf(port, sizeof(port), "%d", PROBE_PORT);
	if (getaddrinfo(host, port, &hints, &found))
		errx(2, "%s is no IP address", host);
	return found;
}

static int open_server(const struct addrinfo *peer)
{
	struct addrinfo *any = resolve(NULL, peer->ai_family, peer->ai_socktype);
	int server = MUST(socket, any->ai_family, any->ai_socktype | SOCK_CLOEXEC, 0);

	MUST(setsockopt, server, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	MUST(bind, server, any->ai_addr, any->ai_addrlen);
	freeaddrinfo(any);
	return server;
}

static int open_client(const struct addrinfo *peer)
{
	int client = MUST(socket, peer->ai_family, peer->ai_socktype | SOCK_CLOEXEC, 0);

	MUST(connect, client, peer->ai_addr, peer->ai_addrlen);
	return client;
}

static void await(struct pollfd *sockets, size_t count)
{
	if (MUST(poll, sockets, count, PATIENCE_MS))
		return;
	MUST(system, "ip -s link; ip neighbour; cat /proc/net/tcp /proc/interrupts");
	errx(1, "the traffic has stopped");
}

struct stream {
	/* The sending ends, then the receiving ones, and how far each has come. */
	struct pollfd ends[2 * FLOWS];
	uint64_t position[2 * FLOWS];
};

/* Moves what can be moved, up to @limit in each flow. Returns whether some flow is below it. */
static bool stream_step(struct stream *stream, uint64_t limit)
{
	static uint8_t data[CHUNK];
	bool unfinished = false;

	for (size_t i = 0; i < FLOWS; i++)
		stream->ends[i].events = stream->position[i] < limit ? POLLOUT : 0;
	await(stream->ends, 2 * FLOWS);

	for (size_t i = 0; i < 2 * FLOWS; i++) {
		const uint8_t *expected = pattern_at(stream->position[i] + i % FLOWS * 1000);
		int end = stream->ends[i].fd;
		long size = 0;

		if (stream->ends[i].revents && i < FLOWS) {
			size = MUST(send, end, expected, 1 + random() % CHUNK, MSG_DONTWAIT);
		} else if (stream->ends[i].revents) {
			size = MUST(recv, end, data, sizeof(data), 0);
			if (!size || memcmp(data, expected, size))
				errx(1, "wrong data in a stream");
		}
		stream->position[i] += size;
		unfinished |= stream->position[i] < limit;
	}
	return unfinished;
}

static void stream_during(struct stream *stream, char **command)
{
	pid_t child = MUST(fork);
	int status;

	if (!child) {
		execvp(command[0], command);
		err(1, "%s", command[0]);
	}
	while (!MUST(waitpid, child, &status, WNOHANG))
		stream_step(stream, UINT64_MAX);
	if (status)
		errx(1, "%s failed", command[0]);
}

static void run_tcp(const char *host, uint64_t bytes, char **command)
{
	struct addrinfo *peer = resolve(host, AF_UNSPEC, SOCK_STREAM);
	int server = open_server(peer);
	struct stream stream = {};
	uint64_t furthest = 0;

	MUST(listen, server, FLOWS);
	for (size_t i = 0; i < FLOWS; i++) {
		stream.ends[i].fd = open_client(peer);
		stream.ends[FLOWS + i] =
			(struct pollfd){ MUST(accept, server, NULL, NULL), POLLIN };
		/* Closing sends a reset, so that no socket lingers with pages in its queues. */
		MUST(setsockopt, stream.ends[i].fd, SOL_SOCKET, SO_LINGER, &(struct linger){ 1 },
		     sizeof(struct linger));
		MUST(setsockopt, stream.ends[i].fd, SOL_SOCKET, SO_SNDBUF, &(int){ 2 * CHUNK },
		     sizeof(int));
	}
	if (*command)
		stream_during(&stream, command);
	for (size_t i = 0; i < FLOWS; i++)
		furthest = stream.position[i] > furthest ? stream.position[i] : furthest;
	while (stream_step(&stream, furthest + bytes / FLOWS))
		;
	freeaddrinfo(peer);
}

struct datagram {
	struct probe probe;
	uint8_t data[CHUNK];
};

/* The largest size comes up in every window. */
static size_t data_size(uint32_t number, size_t largest)
{
	return number % WINDOW < 2 ? largest : number * 7919ULL % (largest + 1);
}

/* Sets @entrance to the interface at which it came in. */
static size_t receive(int server, struct datagram *datagram, unsigned int *entrance)
{
	char control[CMSG_SPACE(sizeof(struct in_pktinfo))] __attribute__((aligned));
	struct msghdr message = {
		.msg_iov = &(struct iovec){ datagram, sizeof(*datagram) },
		.msg_iovlen = 1,
		.msg_control = control,
		.msg_controllen = sizeof(control),
	};
	size_t size = MUST(recvmsg, server, &message, 0);
	struct in_pktinfo info;

	memcpy(&info, CMSG_DATA((struct cmsghdr *)control), sizeof(info));
	*entrance = info.ipi_ifindex;
	return size;
}

/* Unless 0, the interface at which the bounced datagrams have to come in. */
static unsigned int bounced_entrance;

/* Each window comes from one port, so it takes one ring; the bounced ones arrive later. */
static void receive_window(int server, uint32_t first, uint32_t action, size_t largest)
{
	uint64_t wanted = action == PROBE_DROP ? 0xaaaaaaaa : 0xffffffff;
	static struct datagram got;

	while (wanted) {
		uint32_t index, expected, entrance;
		size_t size;

		await(&(struct pollfd){ server, POLLIN }, 1);
		size = receive(server, &got, &entrance) - sizeof(got.probe);
		index = got.probe.number - first;
		if (index >= WINDOW || !(wanted >> index & 1))
			errx(1, "datagram %u should not have come", got.probe.number);
		expected = index % 2 || action == PROBE_PASS ? PROBE_PASS : PROBE_BOUNCED;
		if (got.probe.action != expected || size != data_size(got.probe.number, largest) ||
		    memcmp(got.data, pattern_at(got.probe.number), size))
			errx(1, "datagram %u is wrong", got.probe.number);
		if (expected == PROBE_BOUNCED && bounced_entrance && entrance != bounced_entrance)
			errx(1, "datagram %u took another way", got.probe.number);
		wanted &= ~(1ULL << index);
	}
}

static struct probe parse_action(char **words)
{
	if (!words[0])
		return (struct probe){ PROBE_PASS };
	if (!strcmp(words[0], "drop"))
		return (struct probe){ PROBE_DROP };
	if (!strcmp(words[0], "tx"))
		return (struct probe){ PROBE_TX };
	if (!strcmp(words[0], "redirect") && words[1] && if_nametoindex(words[1]) &&
	    (!words[2] || (bounced_entrance = if_nametoindex(words[2]))))
		return (struct probe){ PROBE_REDIRECT, if_nametoindex(words[1]) };
	errx(2, "no such action or interface");
}

static void run_udp(const char *host, size_t mtu, uint32_t count, struct probe order)
{
	struct addrinfo *peer = resolve(host, AF_INET, SOCK_DGRAM);
	size_t largest = mtu - IP_UDP_HEADERS - sizeof(order);
	int server = open_server(peer);
	static struct datagram datagram;

	MUST(setsockopt, server, SOL_SOCKET, SO_RCVBUFFORCE, &(int){ 4 << 20 }, sizeof(int));
	MUST(setsockopt, server, IPPROTO_IP, IP_PKTINFO, &(int){ 1 }, sizeof(int));
	for (uint32_t first = 0; first < count; first += WINDOW) {
		int client = open_client(peer);

		for (uint32_t number = first; number < first + WINDOW; number++) {
			size_t size = data_size(number, largest);

			datagram.probe = number % 2 ? (struct probe){ PROBE_PASS } : order;
			datagram.probe.number = number;
			memcpy(datagram.data, pattern_at(number), size);
			MUST(send, client, &datagram, sizeof(order) + size, 0);
		}
		receive_window(server, first, order.action, largest);
		close(client);
	}
	freeaddrinfo(peer);
}

int main(int argc, char **argv)
{
	make_pattern();
	if (argc >= 4 && !strcmp(argv[1], "tcp"))
		run_tcp(argv[2], strtoull(argv[3], NULL, 10) << 20, argv + 4);
	else if (argc >= 5 && !strcmp(argv[1], "udp"))
		run_udp(argv[2], atoi(argv[3]), atoi(argv[4]), parse_action(argv + 5));
	else
		errx(2, "usage: traffic tcp PEER MIB [COMMAND...] | udp PEER MTU COUNT [ACTION]");
	return 0;
}
