# Hands each member of a table of callbacks to rb/callbacks.h, where a header can adapt it.
# In sed, because spatch cannot repeat the members of an initializer, with their conditionals,
# ahead of it.
#
# providers: mana mlx4 mlx5
# covers: ^(static )?(const )?struct (ptp_clock_info|(hwmon|ib_device|ethtool|net_device|devlink|devlink_health_reporter|dpll_device|xfrmdev|xdp_metadata|macsec|vdpa_config|vdpa_mgmtdev|dcbnl_rtnl)_ops) \w+ = \{[^;]*?^\s*\.\w+\s*=

/^static( const)?$/ {
	N
	/\nstruct /s/\n/ /
}
/^(static )?(const )?struct (ptp_clock_info|(hwmon|ib_device|ethtool|net_device|devlink|devlink_health_reporter|dpll_device|xfrmdev|xdp_metadata|macsec|vdpa_config|vdpa_mgmtdev|dcbnl_rtnl)_ops) \w+ = \{$/!b
:gather
/\n\};$/! {
	N
	b gather
}
:join
s/(\n\t+\.\w+\s*=[^,{\n]*)\n\s+/\1 /
t join
:member
s/^([^\n]* (\w+) = \{.*\n\t+)\.(\w+)\s*=\s*([^,{\n]*[^,{\n ]),?( *(\/\*[^\n]*\*\/)?\n)/\1RB_OP(\2, \3, \4)\5/
t member
s/\bINIT_RDMA_OBJ_SIZE\((\w+),\s*(\w+),\s*(\w+)\),?/RB_OBJ_SIZE(\1, \2, \3)/g
h

# What goes ahead of the table: its conditionals, and a declaration for each member.
s/\n\t+RB_OP(\([^\n]*\))/\n@RB_ADAPT\1;/g
s/\n\t+RB_OBJ_SIZE(\([^\n]*\))/\n@RB_ADAPT_SIZE\1;/g
s/^[^\n]*//
s/\n[^@#\n][^\n]*//g
s/\n+@?/\n/g
s/\n#if[^\n]*\n#endif[^\n]*//g
s/^\n?/#include <rb\/callbacks.h>\n/
G
/ struct ib_device_ops /s/^/#include <rb\/verbs.h>\n/
/ struct net_device_ops /s/^/#include <rb\/big_tcp.h>\n/
