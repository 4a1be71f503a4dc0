// The one callback with a port that is not in a table.
//
// providers: mlx5
// covers: ^static int mlx5_rdma_setup_rn\(struct ib_device \*\w+, u32

@@
identifier ibdev, port;
typedef u32, rb_ib_port_t;
@@
 mlx5_rdma_setup_rn(struct ib_device *ibdev,
-	u32
+	rb_ib_port_t
 	port, ...) { ... }
