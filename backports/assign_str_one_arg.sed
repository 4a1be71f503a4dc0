# Give __assign_str() the source that the __string() before it names.
# In sed, because spatch cannot parse the body of a TRACE_EVENT.
#
# providers: mlx5
# covers: \b__assign_str\(

/\bTP_STRUCT__entry\(/ {
	x
	s/.*//
	x
}
/\b__string\(.*\)$/H
/\b__assign_str\(\w+\)/ {
	G
	s/^([^\n]*)__assign_str\((\w+)\)([^\n]*)\n.*\b__string\(\2, *([^\n]*)\)(\n.*|$)/\1rb_assign_str(\2, \4)\3/
	s/\n.*//
}
