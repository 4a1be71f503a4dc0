// Before 6.7, min() warns of a signed constant beside an unsigned value.
//
// optional: earlier releases of the baseline do not limit the work of a poll
//
// providers: mana
// covers: ,\s*CQE_POLLING_BUFFER\)\)

@@
expression size;
typedef u32;
@@
-min(size, CQE_POLLING_BUFFER)
+min(size, (u32)CQE_POLLING_BUFFER)
