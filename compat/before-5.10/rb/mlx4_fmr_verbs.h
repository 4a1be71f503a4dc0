/* SPDX-License-Identifier: GPL-2.0-only */
/* For mlx4_ib's main.c; see rb/mlx4_fmr.h. */
#include <rb/mlx4_fmr.h>

struct rb_fmr {
	struct ib_fmr ib;
	struct rb_mlx4_fmr core;
	int max_pages, max_maps, maps;
};

#define rb_fmr_of(ibfmr) container_of(ibfmr, struct rb_fmr, ib)

/* After as many, a key would come again that the device may still have cached. */
static int rb_fmr_max_maps(struct mlx4_dev *dev)
{
	return mlx4_is_slave(dev) ? 0 : U32_MAX >> ilog2(dev->caps.num_mpts);
}

static u32 rb_fmr_rights(int access)
{
	return MLX4_PERM_LOCAL_READ | (access & IB_ACCESS_LOCAL_WRITE ? MLX4_PERM_LOCAL_WRITE : 0) |
	       (access & IB_ACCESS_REMOTE_READ ? MLX4_PERM_REMOTE_READ : 0) |
	       (access & IB_ACCESS_REMOTE_WRITE ? MLX4_PERM_REMOTE_WRITE : 0) |
	       (access & IB_ACCESS_REMOTE_ATOMIC ? MLX4_PERM_ATOMIC : 0) |
	       (access & IB_ACCESS_MW_BIND ? MLX4_PERM_BIND_MW : 0);
}

static struct ib_fmr *rb_fmr_alloc(struct ib_pd *pd, int access, struct ib_fmr_attr *attr)
{
	struct mlx4_dev *dev = to_mdev(pd->device)->dev;
	struct rb_fmr *fmr;
	int err;

	if (attr->max_pages < 1 || attr->max_pages > PAGE_SIZE / sizeof(u64) ||
	    attr->max_maps > rb_fmr_max_maps(dev) || attr->page_shift > 31 ||
	    attr->page_shift < __ffs(dev->caps.page_size_cap))
		return ERR_PTR(-EINVAL);
	fmr = kzalloc(sizeof(*fmr), GFP_KERNEL);
	if (!fmr)
		return ERR_PTR(-ENOMEM);
	err = mlx4_mr_alloc(dev, to_mpd(pd)->pdn, 0, 0, rb_fmr_rights(access), attr->max_pages,
			    attr->page_shift, &fmr->core.mr);
	if (err)
		goto free;
	err = mlx4_mr_enable(dev, &fmr->core.mr) ?: rb_mlx4_fmr_locate(dev, &fmr->core);
	if (err)
		goto free_mr;
	fmr->max_pages = attr->max_pages;
	fmr->max_maps = attr->max_maps;
	fmr->ib.lkey = fmr->ib.rkey = fmr->core.mr.key;
	return &fmr->ib;

free_mr:
	mlx4_mr_free(dev, &fmr->core.mr);
free:
	kfree(fmr);
	return ERR_PTR(err);
}

static int rb_fmr_map(struct ib_fmr *ibfmr, u64 *pages, int count, u64 iova)
{
	struct rb_fmr *fmr = rb_fmr_of(ibfmr);

	if (count < 0 || count > fmr->max_pages || fmr->maps >= fmr->max_maps ||
	    iova & (BIT_ULL(fmr->core.mr.mtt.page_shift) - 1))
		return -EINVAL;
	fmr->maps++;
	rb_mlx4_fmr_map(to_mdev(ibfmr->device)->dev, &fmr->core, pages, count, iova);
	ibfmr->lkey = ibfmr->rkey = fmr->core.mr.key;
	return 0;
}

/* The core passes no empty list. */
static int rb_fmr_unmap(struct list_head *list)
{
	struct ib_device *ibdev = list_first_entry(list, struct ib_fmr, list)->device;
	struct ib_fmr *ibfmr;

	list_for_each_entry(ibfmr, list, list)
		if (ibfmr->device != ibdev)
			return -EINVAL;
	list_for_each_entry(ibfmr, list, list) {
		struct rb_fmr *fmr = rb_fmr_of(ibfmr);

		if (fmr->maps)
			rb_mlx4_fmr_unmap(&fmr->core);
		fmr->maps = 0;
	}
	return mlx4_SYNC_TPT(to_mdev(ibdev)->dev);
}

static int rb_fmr_dealloc(struct ib_fmr *ibfmr)
{
	struct mlx4_dev *dev = to_mdev(ibfmr->device)->dev;
	struct rb_fmr *fmr = rb_fmr_of(ibfmr);
	int err;

	if (fmr->maps)
		return -EBUSY;
	rb_mlx4_fmr_map(dev, &fmr->core, NULL, 0, 0);
	err = mlx4_mr_free(dev, &fmr->core.mr);
	if (!err)
		kfree(fmr);
	return err;
}

static void rb_fmr_offer(struct mlx4_ib_dev *ibdev)
{
#ifdef HAVE_IB_SLOT_TABLE
	typeof(ibdev->ib_dev.ops) *slots = &ibdev->ib_dev.ops;
#else
	struct ib_device *slots = &ibdev->ib_dev;
#endif

	if (mlx4_is_slave(ibdev->dev))
		return;
	slots->alloc_fmr = rb_fmr_alloc;
	slots->map_phys_fmr = rb_fmr_map;
	slots->unmap_fmr = rb_fmr_unmap;
	slots->dealloc_fmr = rb_fmr_dealloc;
}
