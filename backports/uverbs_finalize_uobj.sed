# Names the kind of an object that has been made, and marks the results that come after that. In sed,
# because spatch does not see these handlers, whose names are macros, as functions to follow.
#
# providers: mlx5
# covers: \buverbs_finalize_uobj_create\(|\brb_finalize_uobj\([^;]*;(?:(?!\n\}|\n\w+:)(?s:.))*\breturn (?!rb_after_finalize)

# What follows a label is reached only from before the object was made.
/\buverbs_finalize_uobj_create\(/,/^(\}|\w+:)/ {
	s/\buverbs_finalize_uobj_create\((attrs, (\w+)_ATTR_(\w+)_(OBJ_ALLOC|REG)_HANDLE)\)/rb_finalize_uobj(\1, \2_OBJECT_\3)/
	/\breturn /!b
	:whole
	/;$/! {
		N
		b whole
	}
	s/\breturn (.*);$/return rb_after_finalize(attrs, \1);/
}
