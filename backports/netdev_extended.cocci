// EL7 keeps a device's limits in an extension.
//
// providers: mana mlx4
// covers: \bn?dev->m(in|ax)_mtu = 

@@
struct net_device *dev;
expression mtu;
@@
-dev
+rb_netdev_limits(dev)
 ->\(min_mtu\|max_mtu\) = mtu;
