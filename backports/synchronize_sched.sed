# Makes each poll a reader of RCU; see linux/rcupdate.h. In sed, because spatch puts a new
# declaration after the others, whose initializers already read.
#
# providers: mana mlx4 mlx5
# covers: ^(static )?int \w+\(struct napi_struct \*\w+, int budget\)\n\{\n(?!\tRB_RCU_READER)

/^(static )?int \w+\(struct napi_struct \*\w+, int budget\)$/ {
	n
	s/^\{$/&\n\tRB_RCU_READER;/
}
