# Marks the results that come after an object is made. In sed, because spatch does not see these
# handlers, whose names are macros, as functions to follow.
#
# providers: mlx5
# covers: \buverbs_finalize_uobj_create\([^;]*;(?:(?!\n\})(?s:.))*\breturn (?!rb_after_finalize)

/\buverbs_finalize_uobj_create\(/,/^\}/ {
	/\breturn /!b
	:whole
	/;$/! {
		N
		b whole
	}
	s/\breturn (.*);$/return rb_after_finalize(\1);/
}
