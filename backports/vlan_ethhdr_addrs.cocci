// The two addresses start the header, grouped or not.
//
// providers: mlx5
// covers: &vhdr->addrs\b

@@
struct vlan_ethhdr *header;
@@
-&header->addrs
+rb_vlan_ethhdr_addrs(header)
