# Judges the facts that mk/verify gathered. Prints reason= and remedy= for the
# first fault or else for all losses, and a left_out= line for each loss that the admin accepts.

function refuse(why, way_out) {
	if (!refused++)
		printf "reason=%s\nremedy=%s\n", why, way_out
}

# kmod and modpost pad a CRC differently.
function crc_of(text) {
	sub(/^0x0*/, "", text)
	return "0x" text
}

function base(path) {
	sub(/.*\//, "", path)
	return path
}

function lose(name, what) {
	if (name in dropped || told[name]++)
		return
	if (index(" " accepted " ", " " name " "))
		printf "left_out=%s\tonly the in-box driver has it; the loss is accepted\n", what
	else {
		lost_names = lost_names " " name
		lost = lost (lost == "" ? "" : ", and ") what
	}
}

BEGIN { rebuild = "Build again in an empty O=, against the headers of this very kernel." }

# What will be exported once our modules have replaced the in-box ones.
part == "kernel" && index(names, " " base($3) " ") { replaced[$2] = base($3); next }
part == "kernel" || part == "ours" { crc[$2] = crc_of($1); owner[$2] = base($3) }
part == "core" { upstream_core[$1] = 1 }
part == "manifest" && $1 == "dropped" { dropped[$2] = 1 }

part != "facts" { next }

$1 == "ours" && $3 == "vermagic" && $4 != kver { refuse($2 " was built for " $4, rebuild) }
$1 == "ours" && $3 == "undefined" {
	needed[$2 " needs " $4] = 1
	if (!($4 in crc))
		refuse($2 " needs " $4 ", which this kernel does not export", "Build from this kernel's own source.")
}
$1 == "ours" && $3 == "imports" {
	delete needed[$2 " needs " $5]
	have[$5] = 1
	if (!($5 in crc) || crc[$5] != crc_of($4))
		refuse($2 " would not load: it expects " $5 " with CRC " crc_of($4) ", and " \
		       ($5 in crc ? owner[$5] " has " crc[$5] : "nothing exports it"), rebuild)
}
$1 == "ours" && $3 == "device" { have[$4] = 1 }
$1 == "ours" && $3 == "parameter" { have[$2 "." $4] = 1 }

$1 == "user" {
	keep = "Remove " $2 ", or build from this kernel's own source."
	compared[$2] += $3 == "imports"
	if ($3 == "imports" && ($5 in replaced) && (!($5 in crc) || crc[$5] != crc_of($4)))
		refuse($2 " would stop loading: it needs the in-box " replaced[$5] "'s " $5 ", and ours " \
		       ($5 in crc ? "differs" : "has none"), keep)
}

$1 == "inbox" && $3 == "device" && !($4 in have) { lose(substr($4, 10, 4) ":" substr($4, 19, 4), "the PCI device " $4) }
$1 == "inbox" && $3 == "parameter" && !(($2 "." $4) in have) { lose($2 "." $4, "the parameter " $2 "." $4) }
# What upstream's core does not have is something that the distro added.
$1 == "inbox" && $3 == "imports" && ($5 in owner) && owner[$5] ~ /^ib_(core|uverbs)$/ &&
    !($5 in have) && !($5 in upstream_core) { lose($5, "a use of " owner[$5] "'s " $5) }

END {
	for (user in compared)
		if (mode == "baseline" && !compared[user])
			refuse(user " uses the in-box driver's structures, and has no CRCs to show that ours match",
			       "Remove " user ", or build from this kernel's own source.")
	for (what in needed)
		if (versioned == "y")
			refuse(what ", and has no CRC for it", rebuild)
	if (lost != "")
		refuse("only the in-box driver has " lost, "Add" lost_names " to ACCEPT_LOSS, or build from this kernel's own source.")
}
