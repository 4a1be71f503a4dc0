/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_MAD_H
#define RB_RDMA_IB_MAD_H

#include_next <rdma/ib_mad.h>

#ifndef HAVE_IB_PORT_NDR_SUP
/* A bit of the port's own answer, by the InfiniBand specification. */
#define IB_PORT_LINK_SPEED_NDR_SUP BIT(10)
#endif

#ifndef HAVE_IB_WIDTH_2X
#define IB_PORT_CAP_MASK2_SUP BIT(15)
#define IB_PORT_LINK_WIDTH_2X_SUP BIT(4)
#define IB_PORT_LINK_SPEED_HDR_SUP BIT(5)
#endif

#endif
