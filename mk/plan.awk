# Prints a provider's record, and writes to the file "options" each option whose
# value differs from the target's. docs/pipeline.md describes the manifest.
# The file "changes" gets, for mk/compare, the modules, the losses, and the features that ours offers.

function refuse(why, way_out) {
	if (reason == "") {
		reason = why
		remedy = way_out
	}
}

function text_from(first,    i, text) {
	for (i = first; i <= NF; i++)
		text = text (i > first ? " " : "") $i
	return text
}

# A probe's answer or an option's value. "!A" is the opposite, and "A|B" either.
function holds(name,    bar) {
	if ((bar = index(name, "|")))
		return holds(substr(name, 1, bar - 1)) || holds(substr(name, bar + 1))
	if (name ~ /^!/)
		return !holds(substr(name, 2))
	if (name !~ /^HAVE_/)
		return value[name] != ""
	if (!(name in answer))
		refuse("the manifest names " name ", which is no probe", "Mend src/" provider "/manifest.")
	return answer[name] == "yes"
}

function is_newer(a, b,    x, y, i) {
	split(a, x, /[.-]/)
	split(b, y, /[.-]/)
	for (i = 1; i <= 3; i++)
		if (x[i] + 0 != y[i] + 0)
			return x[i] + 0 > y[i] + 0
	return 0
}

function left_out(what, why) {
	details = details "left_out=" what "\t" why "\n"
}

# Losses are refused together, so that one change of the configuration accepts them.
function lose(name, what, why) {
	print "loss\t" name "\t" what >changes
	if (index(" " accepted " ", " " name " "))
		return
	lost_names = lost_names " " name
	lost = lost (lost == "" ? "" : "; and ") what ", which ours cannot offer here: " why
}

BEGIN {
	own_way = "Build " provider " from this kernel's own source (SOURCE_" provider "=), or drop it from PROVIDERS."
}

part == "config" && /^CONFIG_/ {
	name = substr($0, 8, index($0, "=") - 8)
	target[name] = value[name] = substr($0, index($0, "=") + 1)
	known[name] = 1
}
part == "config" && /^# CONFIG_.* is not set/ { known[substr($2, 8)] = 1 }

part == "answers" {
	split($0, pair, "=")
	answer[pair[1]] = pair[2]
	if (pair[2] == "broken" && broken == "")
		broken = pair[1]
}

part == "provenance" {
	provenance = provenance $0 "\n"
	if ($0 ~ /^mode=/)
		baseline = $0 == "mode=baseline"
	if ($0 ~ /^fix=[^\t]*\t(applied|regenerated)\t/)
		adds = 1
	if ($0 !~ /^release=/)
		next
	release = substr($0, 9)
	if (baseline && is_newer(kernel, release))
		refuse("this kernel (" kernel ") is newer than the source (" release "), whose drivers would be a downgrade",
		       "Use a newer baseline. " own_way)
	if (baseline && newer != "") {
		print "loss\t\twhat the in-box driver has gained since " release ", as " newer " in its headers shows" >changes
		refuse("this kernel's " provider " is newer than the source (" release "), which would be a downgrade: it has " newer,
		       "Use a newer baseline. " own_way)
	}
	if (!baseline && (is_newer(kernel, release) || is_newer(release, kernel)))
		refuse("the prepared tree is another kernel's own source (" release "; this is " kernel ")", own_way)
	if (baseline && (answer["CANARY_YES"] != "yes" || answer["CANARY_NO"] != "no"))
		refuse("the probes cannot be trusted: their canaries answer wrongly; see " probes "/CANARY_YES.log", own_way)
	if (baseline && answer["FLOOR"] != "yes")
		refuse("this kernel's ib_core is too old for the baseline, or between those that we know: 3.10's, 4.4's, 4.9's, 4.14's, 4.19's to 5.0's, EL7.9's, and 5.3's or later", own_way)
}

part == "kconfig" && $1 == "config" && index($2, toupper(provider)) { offered[$2] = 1 }

part == "gains" && baseline && NF && ($2 == "-" || holds($2)) { print "offer\t" $1 "\t" text_from(3) >changes }

part != "manifest" { next }

$1 == "since" || $1 == "before" {
	if ($2 !~ /^[0-9]+\.[0-9]+$/)
		refuse("the manifest has \"" $1 " " $2 "\", which names no series", "Mend src/" provider "/manifest.")
	if (is_newer($2, release) == ($1 == "since"))
		next
	$0 = text_from(3)
}

$1 !~ /^(baseline|rdma-core|import|fallback|module|search|newer|stable|up-to|needs|option|gate|feature|loss|lacks|dropped)$/ {
	refuse("the manifest has a line that starts with \"" $1 "\", which is no keyword", "Mend src/" provider "/manifest.")
}

$1 == "module" {
	decided[$4] = 1
	if (target[$4] == "y")
		refuse($2 " is built into this kernel (CONFIG_" $4 "=y), so no module can replace it",
		       "Use a kernel that has it as a module, or drop " provider " from PROVIDERS.")
	if (baseline && $5 == "always")
		value[$4] = "m"
	if (value[$4] != target[$4])
		adds = 1
	module[++modules] = $2 "\tkernel/" $3
	switch_of[modules] = $4
}

!baseline { next }

$1 == "up-to" && is_newer(kernel, $2 ".999") {
	refuse("this kernel (" kernel ") is newer than any that the compat layer knows (" $2 ")", own_way)
}

$1 == "needs" && !holds($2) {
	refuse("the baseline's " provider " needs " text_from(3) ", which this kernel lacks", own_way)
}

$1 == "option" {
	decided[$2] = 1
	if ($2 in known)
		next
	value[$2] = $3 == "n" ? "" : $3
	for (i = 4; i <= NF; i++)
		if (!holds($i))
			value[$2] = ""
}

$1 == "gate" && holds($2) && !holds($3) {
	value[$2] = ""
	left_out("CONFIG_" $2, "the kernel lacks " text_from(4))
	if (target[$2] != "")
		lose($2, "CONFIG_" $2, "the kernel lacks " text_from(4))
}

$1 == "loss" && !holds($3) {
	split(text_from(4), pair, ": ")
	left_out(pair[1], pair[2])
	if (target[switch_of[1]] != "")
		lose($2, pair[1], pair[2])
}

$1 == "baseline" && newest == "" { newest = $2 }

$1 == "lacks" {
	split(text_from(2), pair, ": ")
	left_out(pair[1], "the source is Linux " release ", and not the newest that we know, " newest "; " pair[2])
}

$1 == "feature" && !holds($2) {
	split(text_from(3), pair, ": ")
	left_out(pair[1], pair[2])
}

END {
	if (baseline && broken != "")
		refuse("this kernel has an API that we do not know: the probe " broken " matches neither shape; see " \
		       probes "/" broken ".log", own_way)
	if (lost != "")
		refuse("the in-box driver has " lost, "Add" lost_names " to ACCEPT_LOSS. " own_way)
	for (name in offered)
		if (baseline && !(name in known) && !(name in decided))
			refuse("the source has an option that this kernel has never heard of, CONFIG_" name,
			       "Give it an option line in src/" provider "/manifest.")
	for (i = 1; i <= modules; i++)
		if (value[switch_of[i]] == "m") {
			set = set "module=" module[i] "\n"
			split(module[i], pair, "\tkernel/")
			print "module\t" pair[1] "\t" pair[2] >changes
		}
	if (set == "")
		refuse("this kernel's configuration has no " provider " driver", "Take " provider " from the baseline.")

	if (!is_newer(newest, release))
		sub(/^Use a newer baseline\. /, "", remedy)
	if (baseline && target[switch_of[1]] == "" && (at = index(remedy, own_way)))
		remedy = substr(remedy, 1, at - 1) "This kernel has no " provider " of its own to build instead, so drop it from PROVIDERS."

	printf "" >options
	printf "" >changes
	for (name in decided)
		if (value[name] != target[name])
			print name, value[name] >options
	same = baseline && kernel == release && !adds ? "ours is the kernel's own source (" release "), with no added fix" : ""
	if (same != "")
		details = details "notice=" provider ": " same "\n"
	if (same != "" && keep_same != "")
		printf "state=kept\nreason=%s\n%s", same, provenance
	else if (reason != "")
		printf "state=refused\nreason=%s\nremedy=%s\n%s", reason, remedy, provenance
	else
		printf "state=planned\n%s%s%s", provenance, set, details
}
