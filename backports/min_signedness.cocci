// Older kernels warn of a signed constant beside an unsigned value.
//
// optional: earlier releases of the baseline have no such lines
//
// providers: mana mlx5
// covers: \(max_io_eqs, MLX5_ESW_MAX_CTRL_EQS
// covers: ,\s*CQE_POLLING_BUFFER\)\)

@@
expression size;
typedef u32;
@@
-min(size, CQE_POLLING_BUFFER)
+min(size, (u32)CQE_POLLING_BUFFER)

@@
expression count, sum;
@@
-check_add_overflow(count, MLX5_ESW_MAX_CTRL_EQS, sum)
+check_add_overflow(count, (typeof(count))MLX5_ESW_MAX_CTRL_EQS, sum)
