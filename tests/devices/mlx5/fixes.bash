# shellcheck shell=bash
# Where the queue's fixes to mlx5 show.

# It leaves the verdict on the step to the caller, but not a warning or a rejected command.
run_step() # STEP
{
	device_guest "load; link_up; verbs $1 || true; unload"
}

shown_rates()
{
	sed -n 's/^rate: attr.ah_attr.static_rate \(= \|failed: it is \)\([0-9]*\).*/\2/p' \
		"$LOGS/output" | xargs
}

priority()
{
	run_step dct >/dev/null
	sed -n 's/^cmd CREATE_DCT .*eth_prio=\([0-9]*\) .* -> 0$/\1/p' "$LOGS/model.log"
}
