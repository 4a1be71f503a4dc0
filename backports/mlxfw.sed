# See rb/mlxfw.h. In sed, because it only adds an include.
#
# providers: mlx5
# covers: ^#include "\.\./\.\./mlxfw/mlxfw\.h"\n(?!#include <rb/mlxfw)

/^#include "\.\.\/\.\.\/mlxfw\/mlxfw\.h"$/a #include <rb/mlxfw.h>
