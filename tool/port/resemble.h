/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_RESEMBLE_H
#define RB_PORT_RESEMBLE_H

#include "place/region.h"

struct resemblance {
	const char *path; /* NULL: nothing resembles it */
	int row, percent;
};

/* The statement of the whole driver that is most like the piece. */
struct resemblance resemble_best(struct tree *tree, const struct region *region,
				 const struct piece *piece);

#endif
