# The C that the baseline is written in, for a kernel whose own flags are older.

# Before gcc 5, the kernel's static locks need help outside gnu89. Such a compiler also warns of "{ 0 }".
rb_old_c := -std=gnu99 -fgnu89-inline -include rb/static_initializers.h -Wno-missing-braces
rb_dialect := $(call try-run,echo 'struct s { int i; } s = (struct s){ 1 };' | \
	$(CC) -std=gnu11 -x c -c -o "$$TMP" -,-std=gnu11,$(rb_old_c)) -Wno-declaration-after-statement

# Older kernels only warn of these, each of which is a wrong driver.
# mk/compile reads the warnings of a compiler that cannot single them out.
rb_dialect += -Werror=implicit-function-declaration \
	$(call cc-option,-Werror=incompatible-pointer-types) $(call cc-option,-Werror=int-conversion)

# The baseline's limit for 64 bits. Ubuntu sets half of it, which four of mlx5's frames pass.
rb_dialect += $(if $(CONFIG_64BIT),$(if $(filter 1024,$(CONFIG_FRAME_WARN)),-Wframe-larger-than=2048))

# Off in the baseline, and in every kernel since 5.7.
rb_dialect += $(call cc-disable-warning,maybe-uninitialized)
rb_dialect += $(call cc-disable-warning,unused-const-variable)

# The layer adds constants to enums of such a kernel, and the drivers have cases for them.
rb_dialect += $(if $(filter before-4.19,$(rb_compat)),-Wno-switch)
