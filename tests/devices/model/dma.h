/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The device's access to guest memory. Each function returns false, having rejected
 * the access, if bus mastering is off or the range is not RAM. A failed read gives zeros.
 */
#ifndef MODEL_DMA_H
#define MODEL_DMA_H

#include "model.h"

bool model_dma_read(struct model *m, uint64_t address, void *data, size_t size);
bool model_dma_write(struct model *m, uint64_t address, const void *data, size_t size);

/* A buffer that the driver described page by page. The owner g_free()s @address. */
struct model_pages {
	uint64_t *address;
	size_t count;
	unsigned int shift;
	/* Where in the pages the buffer starts. */
	uint64_t offset;
};

/* These also reject a range that ends beyond the last page. */
bool model_pages_read(struct model *m, const struct model_pages *pages, uint64_t offset, void *data,
		      size_t size);
bool model_pages_write(struct model *m, const struct model_pages *pages, uint64_t offset,
		       const void *data, size_t size);
bool model_pages_move(struct model *m, const struct model_pages *pages, uint64_t offset,
		      uint8_t *data, size_t size, bool write);

#endif
