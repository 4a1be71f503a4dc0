/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DCB_APP_BYTE_H
#define RB_RB_DCB_APP_BYTE_H

/*
 * The part of net/dcbnl.h for 3.10 and EL7. These two return a byte there,
 * and the in-box driver cuts its errors to one too.
 */
#define RB_IS_getapp RB_THUNKED(getapp)
#define RB_THUNK_getapp(name, f, table)                         \
	static u8 name(struct net_device *dev, u8 type, u16 id) \
	{                                                       \
		return f(dev, type, id);                        \
	}
#define RB_IS_setapp RB_THUNKED(setapp)
#define RB_THUNK_setapp(name, f, table)                                      \
	static u8 name(struct net_device *dev, u8 type, u16 id, u8 priority) \
	{                                                                    \
		return f(dev, type, id, priority);                           \
	}

#endif
