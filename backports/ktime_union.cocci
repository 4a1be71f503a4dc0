// Until 4.10 a ktime_t was a union, and mlx4 passes one as a u64.
//
// providers: mlx4
// covers: return ns_to_ktime\(|hwtstamp = mlx4_en_get_hwtstamp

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
