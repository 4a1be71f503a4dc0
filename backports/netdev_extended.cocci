// EL7 keeps a device's limits and its destructor in an extension.
//
// providers: mana mlx4 mlx5
// covers: \b(n|net)?dev->(m(in|ax)_mtu|priv_destructor|needs_free_netdev) += |\bnetdev->max_mtu\b

@@
struct net_device *dev;
@@
-dev
+rb_netdev_extended(dev)
 ->\(min_mtu\|max_mtu\|priv_destructor\|needs_free_netdev\)

@@
struct mlx5e_priv *priv;
@@
-priv->netdev->max_mtu
+rb_netdev_extended(priv->netdev)->max_mtu
