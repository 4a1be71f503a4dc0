// The file that makes SRQs of its own needs the adapter ahead of that.
//
// providers: mlx5
// covers: \A(?!(?s:.*)<rb/verbs\.h>)(?s:.*?)\bib_create_srq\(

@@
@@
 #include "mlx5_ib.h"
+#include <rb/verbs.h>
