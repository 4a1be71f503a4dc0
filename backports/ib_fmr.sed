# Gives mlx4 its fast memory regions back; see rb/mlx4_fmr.h. In sed, because spatch cannot add a
# conditional with an include in it.
#
# providers: mlx4
# covers: ^EXPORT_SYMBOL_GPL\(mlx4_SYNC_TPT\);\n(?!\n#ifdef HAVE_IB_FMR)
# covers: ^#include "mlx4_ib\.h"\n(?!#ifdef HAVE_IB_FMR)(?=(?s:.*)\bmlx4_ib_dev_ops = )
# covers: ^\tib_set_device_ops\(&ibdev->ib_dev, &mlx4_ib_dev_ops\);\n(?!#ifdef HAVE_IB_FMR)
# covers: ^\tprops->hca_core_clock = .*;\n(?!#ifdef HAVE_IB_FMR)

1h
1!H
$!d
x
s/\nEXPORT_SYMBOL_GPL\(mlx4_SYNC_TPT\);/&\n\n#ifdef HAVE_IB_FMR\n#include <rb\/mlx4_fmr_core.h>\n#endif/
/\bmlx4_ib_dev_ops = /!b
s/\n#include "mlx4_ib\.h"/&\n#ifdef HAVE_IB_FMR\n#include <rb\/mlx4_fmr_verbs.h>\n#endif/
s/\n\tib_set_device_ops\(&ibdev->ib_dev, &mlx4_ib_dev_ops\);/&\n#ifdef HAVE_IB_FMR\n\trb_fmr_offer(ibdev);\n#endif/
s/\n\tprops->hca_core_clock = [^\n]*;/&\n#ifdef HAVE_IB_FMR\n\tprops->max_map_per_fmr = rb_fmr_max_maps(dev->dev);\n#endif/
