# Prints "DATE TITLE", with a tab, for each fix in a kernel's changelog that our source lacks.
#   part=history  changelog.awk's rows for the source's series
#   part=record   the provider's record, with the release and the fixes that were added
#   part=kernel   changelog.awk's rows for the kernel
# A fix that the series got in a later release is lacking. One that the series never got is
# from before its first release, or else newer than "horizon", where the history ends.
# From the day "since", one whose CVE is of a later year than the series is taken for newer too.

function key(title) {
	gsub(/[({]CVE-[^)}]*[)}]/, "", title)
	title = tolower(title)
	gsub(/[^a-z0-9]/, "", title)
	return title
}

function point(release,    part) {
	split(release, part, ".")
	return part[3] + 0
}

function is_new(date, title) {
	return date > horizon ||
	       (date >= since && match(title, /CVE-[0-9]+/) && substr(title, RSTART + 4, 4) + 0 > first_year)
}

BEGIN { FS = "\t" }

part == "history" && NF && (!first_year || $2 + 0 < first_year) { first_year = $2 + 0 }
part == "history" && $3 != "" {
	if (point($1) <= point(source))
		has[key($3)] = 1
	else
		later[key($3)] = 1
}
part == "record" && /^fix=/ && $2 != "unavailable" { has[key($3)] = 1 }
part == "kernel" && $3 != "" && !((name = key($3)) in has) && (name in later || is_new($2, $3)) {
	has[name] = 1
	print $2 "\t" $3
}
