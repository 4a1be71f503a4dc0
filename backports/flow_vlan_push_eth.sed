# Compiles out two actions that the kernel never offers. In sed, because spatch cannot guard a case
# of any length.
#
# providers: mlx5
# covers: \bFLOW_ACTION_VLAN_(PUSH|POP)_ETH\b

s/^\t\[FLOW_ACTION_VLAN_(PUSH|POP)_ETH\].*/#ifdef HAVE_FLOW_VLAN_PUSH_ETH\n&\n#endif/
/^\tcase FLOW_ACTION_VLAN_(PUSH|POP)_ETH:$/,/^\t\tbreak;$/ {
	s/^\tcase .*/#ifdef HAVE_FLOW_VLAN_PUSH_ETH\n&/
	s/^\t\tbreak;$/&\n#endif/
}
