// Where the core keeps no table of tunnel ports.
//
// providers: mlx4 mlx5
// covers: ->udp_tunnel_nic_info\b

@@
expression dev, info;
@@
-dev->udp_tunnel_nic_info = info;
+rb_set_udp_tunnel_nic(dev, info);
