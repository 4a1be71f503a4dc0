// SPDX-License-Identifier: GPL-2.0-only
/* Devices, packets and ethtool's strings. */
#include <linux/etherdevice.h>
#include <linux/ethtool.h>
#include <linux/if_vlan.h>
#include <linux/tcp.h>

#include "check.h"

static int poll(struct napi_struct *napi, int budget)
{
	return 0;
}

static void check_device(struct net_device *dev)
{
	static const u8 address[ETH_ALEN] = { 2, 0, 0, 0, 0, 7 };
	struct netdev_queue *queue = netdev_get_tx_queue(dev, 0);
	int references = netdev_refcnt_read(dev);
	static struct napi_struct napi[2];

	eth_hw_addr_set(dev, address);
	EQUAL(memcmp(dev->dev_addr, address, ETH_ALEN), 0);

	dev_hold(NULL);
	dev_put(NULL);
	netdev_hold(dev, NULL, GFP_KERNEL);
	EQUAL(netdev_refcnt_read(dev), references + 1);
	netdev_put(dev, NULL);
	EQUAL(netdev_refcnt_read(dev), references);

	netif_napi_add(dev, &napi[0], poll);
	netif_napi_add_weight(dev, &napi[1], poll, 3);
	EQUAL(napi[0].weight, 64);
	EQUAL(napi[1].weight, 3);
	netif_napi_del(&napi[0]);
	netif_napi_del(&napi[1]);

	/* The doorbell waits for more packets, but not on a queue that has stopped. */
	netif_tx_start_queue(queue);
	EQUAL(__netdev_tx_sent_queue(queue, 0, true), false);
	EQUAL(__netdev_tx_sent_queue(queue, 0, false), true);
	netif_tx_stop_queue(queue);
	EQUAL(__netdev_tx_sent_queue(queue, 0, true), true);
}

static void check_packet(struct sk_buff *skb)
{
	skb_frag_t fragment;

	__vlan_hwaccel_put_tag(skb, htons(ETH_P_8021Q), 5 << VLAN_PRIO_SHIFT | 100);
	EQUAL(skb_vlan_tag_get_prio(skb), 5);
	EQUAL(skb_vlan_tag_get_cfi(skb), 0);
	HOLDS(skb_vlan_tag_present(skb));
	__vlan_hwaccel_clear_tag(skb);
	HOLDS(!skb_vlan_tag_present(skb));

	skb_put(skb, 100);
	skb_set_transport_header(skb, 34);
	tcp_hdr(skb)->doff = 8;
	EQUAL(skb_tcp_all_headers(skb), 66);

	skb_frag_fill_page_desc(&fragment, virt_to_page(skb->data), 10, 20);
	EQUAL(offset_in_page(skb_frag_address(&fragment)), 10);
	EQUAL(skb_frag_size(&fragment), 20);
}

static void check_strings(void)
{
	u8 names[2][ETH_GSTRING_LEN], *at = names[0];
	/* Too long, where the compiler cannot see it. */
	static volatile int width = 40;

	ethtool_puts(&at, "first");
	ethtool_sprintf(&at, "%s%*d", "second", width, 1);
	EQUAL(at - names[0], sizeof(names));
	EQUAL(strcmp((char *)names[0], "first"), 0);
	EQUAL(strnlen((char *)names[1], ETH_GSTRING_LEN), ETH_GSTRING_LEN - 1);
}

void check_network(void)
{
	struct net_device *dev = alloc_etherdev(0);
	struct sk_buff *skb = alloc_skb(128, GFP_KERNEL);

	if (HOLDS(dev)) {
		check_device(dev);
		free_netdev(dev);
	}
	if (HOLDS(skb))
		check_packet(skb);
	kfree_skb(skb);
	check_strings();
}
