// Until 4.10 a ktime_t was a union, and the drivers use one as a number.
//
// providers: mlx4 mlx5
// covers: \*timestamp = +mlx5e_cqe_ts|return +mlx5_\w+_cyc2time\(&|ptp_event\.timestamp = mlx5_|\bktime_t diff;
// covers: !(mlx5e_skb_cb_get_hwts|dma_tstamp)|return ns_to_ktime\(nsec\);(?=(?s:.*)mlx4_)|hwtstamp = mlx4_en_get_hwtstamp

@@
expression ns;
@@
 mlx4_en_get_hwtstamp(...)
 {
 <...
 return
-	ns_to_ktime(ns)
+	ns
 ;
 ...>
 }

@@
expression stamps, mdev, cycles;
@@
 stamps->hwtstamp =
-	mlx4_en_get_hwtstamp(mdev, cycles)
+	ns_to_ktime(mlx4_en_get_hwtstamp(mdev, cycles))
 ;

@@
expression stamp, real;
@@
(
 *stamp =
+	ktime_to_ns(
	mlx5e_cqe_ts_to_ns(...)
+	)
 ;
|
 stamp.timestamp =
+	ktime_to_ns(
	real ? mlx5_real_time_cyc2time(...) : mlx5_timecounter_cyc2time(...)
+	)
 ;
)

@@
typedef u64;
identifier f;
@@
 u64 f(...)
 {
 <...
 return
+	ktime_to_ns(
	\(mlx5_real_time_cyc2time\|mlx5_timecounter_cyc2time\)(...)
+	)
 ;
 ...>
 }

@@
typedef ktime_t, s64;
identifier diff;
expression a, b;
@@
-ktime_t
+s64
 diff;
 ...
 diff = abs(
-	a - b
+	ktime_to_ns(ktime_sub(a, b))
 );

@@
ktime_t stamp;
@@
-!stamp
+!ktime_to_ns(stamp)

@@
expression skb;
identifier stamp;
@@
-!mlx5e_skb_cb_get_hwts(skb)->stamp
+!ktime_to_ns(mlx5e_skb_cb_get_hwts(skb)->stamp)
