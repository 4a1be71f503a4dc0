# Compiles out the reasons for a link being down. In sed, because spatch cannot guard a run of
# definitions as one.
#
# providers: mlx5
# covers: ^struct mlx5e_ethtool_link_ext_state_opcode_mapping \{

/^static int query_port_status_opcode\(/i #ifdef HAVE_ETHTOOL_LINK_EXT_STATE
/^mlx5e_get_link_ext_state\(/,/^\}/s/^\}/&\n#endif/
