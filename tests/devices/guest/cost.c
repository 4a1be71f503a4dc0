// SPDX-License-Identifier: GPL-2.0-only
/*
 * cost instructions|mappings send|echo|register [PEER]: prints how many of them one operation takes.
 * "send" sends a datagram, "echo" also receives it from the mirror, and "register" makes and
 * destroys an MR.
 */
#include <arpa/inet.h>
#include <err.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "control.h"
#include "probe.h"

#define WINDOW 32
#define DATAGRAM 1000
#define REGION (256 * 1024)
/* Long enough to go round the rings several times. */
#define PACKET_ROUNDS 256
#define REGION_ROUNDS 8

static struct sockaddr_in peer = { AF_INET };
static struct ibv_pd *pd;
static int udp;

static double instructions(void)
{
	const char *reply;

	if (!control_ask("instructions", &reply))
		errx(1, "QEMU does not count instructions");
	return strtod(reply, NULL);
}

static double mappings(void)
{
	FILE *file = fopen("/sys/module/mappings/parameters/count", "r");
	double count;

	if (!file || fscanf(file, "%lf", &count) != 1)
		errx(1, "no module counts the mappings");
	fclose(file);
	return count;
}

static void send_window(void)
{
	static const char data[DATAGRAM];

	for (int i = 0; i < WINDOW; i++)
		if (sendto(udp, data, sizeof(data), 0, (void *)&peer, sizeof(peer)) < 0)
			err(1, "sendto");
}

static void echo_window(void)
{
	char data[DATAGRAM];

	send_window();
	for (int i = 0; i < WINDOW; i++)
		if (recv(udp, data, sizeof(data), 0) != DATAGRAM)
			err(1, "recv");
}

static void register_window(void)
{
	static char memory[REGION];

	for (int i = 0; i < WINDOW; i++) {
		struct ibv_mr *mr = ibv_reg_mr(pd, memory, sizeof(memory), IBV_ACCESS_LOCAL_WRITE);

		if (!mr || ibv_dereg_mr(mr))
			err(1, "ibv_reg_mr");
	}
}

static void open_socket(const char *address)
{
	peer.sin_port = htons(PROBE_PORT);
	udp = socket(AF_INET, SOCK_DGRAM, 0);
	if (udp < 0 || bind(udp, (void *)&peer, sizeof(peer)) ||
	    setsockopt(udp, SOL_SOCKET, SO_RCVBUFFORCE, &(int){ 4 << 20 }, sizeof(int)) ||
	    !inet_aton(address, &peer.sin_addr))
		err(1, "a socket for %s", address);
}

static void open_device(void)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_context *context = devices && *devices ? ibv_open_device(*devices) : NULL;

	pd = context ? ibv_alloc_pd(context) : NULL;
	if (!pd)
		err(1, "a PD");
}

int main(int argc, char **argv)
{
	int rounds = argc > 3 ? PACKET_ROUNDS : REGION_ROUNDS;
	void (*window)(void) = register_window;
	double (*counter)(void), before;

	if (argc != 3 && argc != 4)
		errx(2, "usage: cost instructions|mappings send|echo|register [PEER]");
	counter = strcmp(argv[1], "mappings") ? instructions : mappings;
	if (argc > 3) {
		open_socket(argv[3]);
		window = strcmp(argv[2], "send") ? echo_window : send_window;
	} else {
		open_device();
	}
	/* The first half fills the caches and pools. */
	for (int i = 0; i < rounds; i++)
		window();
	before = counter();
	for (int i = 0; i < rounds; i++)
		window();
	printf("cost %s %s %.3f\n", argv[1], argv[2], (counter() - before) / rounds / WINDOW);
	return 0;
}
