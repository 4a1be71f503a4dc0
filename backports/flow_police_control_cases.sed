# The rest of flow_police_control.cocci. In sed, because spatch can guard neither a whole file nor
# one of two labels.
#
# providers: mlx5
# covers: \bcase FLOW_ACTION_(PIPE|JUMP):|^struct mlx5e_tc_act mlx5e_tc_act_police\b

s/^\tcase FLOW_ACTION_PIPE:$/#ifdef HAVE_FLOW_POLICE_CONTROL\n&\n#endif/
/^\tcase FLOW_ACTION_JUMP:$/,/^\t\tbreak;$/ {
	s/^\tcase .*/#ifdef HAVE_FLOW_POLICE_CONTROL\n&/
	s/^\t\tbreak;$/&\n#endif/
}

/^static bool police_act_validate_control\(/,$ {
	s/^static bool police_act_validate_control\(/#ifdef HAVE_FLOW_POLICE_CONTROL\n&/
	$a #endif
}
