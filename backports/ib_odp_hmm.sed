# Gives on-demand paging a switch of the driver's own, since the kernel's also shapes ib_core's
# structs. In sed, because spatch cannot edit a conditional or guard a whole file.
#
# providers: mlx5
# covers: \bCONFIG_INFINIBAND_ON_DEMAND_PAGING\b|^#include <rdma/ib_umem_odp\.h>(?=(?s:.*)\bmlx5_mn_ops = )

1h
1!H
$!d
x
s/\bCONFIG_INFINIBAND_ON_DEMAND_PAGING\b/CONFIG_MLX5_ODP/g
/\bmlx5_mn_ops = /s/.*/#if defined(HAVE_IB_ODP_HMM) || defined(HAVE_IB_ODP_CHILDREN)\n&\n#endif/
