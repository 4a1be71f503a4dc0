# Without CONFIG_OPTIMIZE_INLINING, "inline" means always, which a list of arguments rules out. The
# two attributes are what else it means. In sed, because SmPL cannot replace "inline".
#
# providers: mlx5
# covers: ^static inline void mlx5_printk\(

s/^static inline (void mlx5_printk\()/static notrace __maybe_unused \1/
