# Reads kernel changelogs, Debian's or rpm's, and prints rows of RELEASE, DATE and TITLE with
# tabs between: one for each change to a driver named in "providers", and one with no title for
# each release. An rpm's changelog does not say which upstream release a change came with.

function iso_date(day, month, year) {
	return sprintf("%04d-%02d-%02d", year, index("JanFebMarAprMayJunJulAugSepOctNovDec", month) / 3 + 1, day)
}

function end_item(    title) {
	title = item
	item = ""
	if (title !~ driver)
		return
	sub(/^(\[[^]]*\] +)+/, "", title)
	# The author and the tickets, or a reference to Debian's.
	if (is_rpm)
		sub(/ \([^()]*\)( \[[^]]*\])+/, "", title)
	gsub(/ \((Closes|LP): [^)]*\)/, "", title)
	rows[++count] = release "\t%\t" title
}

function end_entry(date,    i) {
	end_item()
	for (i = 1; i <= count; i++) {
		sub(/%/, date, rows[i])
		print rows[i]
	}
	count = 0
}

function start_release(name) {
	end_item()
	release = name (name ~ /^[0-9]+\.[0-9]+$/ ? ".0" : "")
	rows[++count] = release "\t%\t"
}

BEGIN {
	gsub(/ +/, "|", providers)
	# The driver's name stands in the title's prefix, as in "net/mlx5e:" or "RDMA/mana_ib:".
	driver = "(^|[^a-z])(" providers ")e?([^a-z ][^ ]*)?: "
}

/^[a-z][^ ]* \([0-9]/ {
	is_rpm = 0
	match($2, /[0-9]+(\.[0-9]+)+/)
	upstream = substr($2, RSTART, RLENGTH)
	start_release(upstream)
	next
}
/^ -- / { end_entry(iso_date($(NF - 4), $(NF - 3), $(NF - 2))); next }
/^\* [A-Z][a-z][a-z] [A-Z][a-z][a-z] +[0-9]/ {
	end_entry(rpm_date)
	is_rpm = 1
	release = "-"
	rpm_date = iso_date($4, $3, $5)
	next
}
/ChangeLog-[0-9]+\.[0-9]/ {
	match($0, /ChangeLog-[0-9]+(\.[0-9]+)+/)
	start_release(substr($0, RSTART + 10, RLENGTH - 10))
	next
}
/^ *[-*+] / {
	end_item()
	if (!is_rpm && $1 == "*")
		release = upstream
	$1 = ""
	item = substr($0, 2)
	next
}
!NF || /^ *\[ .* \]$/ { end_item(); next }
item != "" { $1 = $1; item = item " " $0 }

END { end_entry(rpm_date) }
