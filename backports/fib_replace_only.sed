# An older core announces a new route by events that the driver no longer looks for. In sed, because
# spatch cannot match a switch without its cases.
#
# providers: mlx5
# covers: ^static int mlx5(_lag|e_tc_tun)_fib_event\((?:(?!\n\})(?s:.))*switch \(event\)

/^static int mlx5(_lag|e_tc_tun)_fib_event\(/,/^\}/s/switch \(event\)/switch (rb_fib_event(event))/
