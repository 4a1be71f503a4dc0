# Cross time stamps by PCIe PTM are all that the driver's clock has under CONFIG_X86.
# In sed, because spatch cannot edit a conditional.
#
# providers: mlx5
# covers: \bCSID_X86_ART\b
# optional: 6.10's drivers have no such code

s/^#ifdef CONFIG_X86$/#if defined(HAVE_CROSSTSTAMP_USE_NSECS) \&\& defined(CONFIG_X86)/
