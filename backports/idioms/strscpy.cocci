// SPDX-License-Identifier: GPL-2.0-only
// Replaces: strscpy
// Note: strscpy() takes the size in this kernel.

@@
expression D, S;
@@
- strscpy(D, S)
+ strscpy(D, S, sizeof(D))
