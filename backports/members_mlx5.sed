# What members.sed does for the others, for mlx5 on 4.14. In sed, as that one is.
#
# providers: mlx5
# covers: \bprops->(max_(send|recv)_sge|ip_gids|cq_caps)\b|\blag_upper_info->hash_type
# covers: \b(info|cmd|nfc)->rss_context\b|\bvf_stats->[rt]x_dropped|\bib_spec->(gre|mpls|action|flow_count)\b

s/\b(props->max_recv_sge = )(max_rq_sg);/\1rb_max_recv_sge(\2, max_sq_sg);/
s/\b(props)->(max_send_sge|max_recv_sge|ip_gids|cq_caps)\b/rb_member(\1, \2)/g
s/\b(lag_upper_info)->(hash_type)\b/rb_member(\1, \2)/
s/\b(info|cmd|nfc)->(rss_context)\b/rb_member(\1, \2)/
s/\b(vf_stats)->(rx_dropped|tx_dropped)\b/rb_member(\1, \2)/
s/\b(ib_spec)->(gre|mpls|action|flow_count)\b/rb_member(\1, \2)/g
