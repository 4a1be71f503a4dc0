// SPDX-License-Identifier: GPL-2.0-only
#include "dma.h"

static bool dma(struct model *m, uint64_t address, void *data, size_t size, bool write)
{
	/* With .memory, QEMU refuses whatever is not RAM. */
	MemTxAttrs attributes = { .memory = true };
	PCIDevice *pci = model_bus_master(m);

	if (!(pci_get_word(pci->config + PCI_COMMAND) & PCI_COMMAND_MASTER))
		model_reject(m, "DMA while bus mastering is off");
	else if (address < 4096 || address_space_rw(pci_get_address_space(pci), address, attributes,
						    data, size, write) != MEMTX_OK)
		model_reject(m, "DMA to %#" PRIx64 ", which is not the guest's RAM", address);
	else
		return true;

	if (!write)
		memset(data, 0, size);
	return false;
}

bool model_dma_read(struct model *m, uint64_t address, void *data, size_t size)
{
	smp_mb();
	return !size || dma(m, address, data, size, false);
}

bool model_dma_write(struct model *m, uint64_t address, const void *data, size_t size)
{
	smp_mb();
	return !size || dma(m, address, (void *)data, size, true);
}

bool model_pages_move(struct model *m, const struct model_pages *pages, uint64_t offset,
		      uint8_t *data, size_t size, bool write)
{
	uint64_t page_size = 1ULL << pages->shift;

	if (!write)
		memset(data, 0, size);
	offset += pages->offset;
	if (offset + size < offset || offset + size > pages->count * page_size) {
		model_reject(m, "DMA beyond the %zu pages of a buffer", pages->count);
		return false;
	}
	smp_mb();
	while (size) {
		uint64_t within = offset % page_size;
		size_t part = MIN(size, page_size - within);

		if (!dma(m, pages->address[offset / page_size] + within, data, part, write))
			return false;
		offset += part;
		data += part;
		size -= part;
	}
	return true;
}

bool model_pages_read(struct model *m, const struct model_pages *pages, uint64_t offset, void *data,
		      size_t size)
{
	return model_pages_move(m, pages, offset, data, size, false);
}

bool model_pages_write(struct model *m, const struct model_pages *pages, uint64_t offset,
		       const void *data, size_t size)
{
	return model_pages_move(m, pages, offset, (void *)data, size, true);
}
