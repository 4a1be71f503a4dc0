// No filter of an older kernel asks for it.
//
// providers: mlx5
// covers: ->vlan_eth_type\b

@@
expression mask, single, supported;
statement then;
@@
+#ifdef HAVE_FLOW_VLAN_ETH_TYPE
 if (single && mask->vlan_eth_type && supported) then
+#endif
