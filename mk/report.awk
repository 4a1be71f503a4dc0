# Turns the providers' records into the report for people. With brief=1, only its table.

FNR == 1 { order[++count] = p = FILENAME }
{
	key = substr($0, 1, index($0, "=") - 1)
	last[p, key] = text = substr($0, length(key) + 2)
	split(text, column, "\t")
}
key == "module" { modules[p] = modules[p] " " column[1] }
key == "left_out" {
	left[p]++
	missing[p] = missing[p] sprintf("  %-36s %s\n", column[1] (length(column[1]) > 35 ? ":" : ""), column[2])
}
key == "notice" && !noted[text]++ { notes = notes "Note: " text ".\n" }
key == "fix" {
	if (!tally[p, column[2]]++)
		verdicts[p] = verdicts[p] "," column[2]
	if (column[2] != "present")
		notes = notes sprintf("%s: fix %s is %s: %s\n", p, column[1], column[2], column[3])
}

function fixes(p,    n, i, kind, text) {
	n = split(verdicts[p], kind, ",")
	for (i = 2; i <= n; i++)
		text = text (i > 2 ? ", " : "") tally[p, kind[i]] " " kind[i]
	return text == "" ? "none" : text
}

END {
	row = "%-9s %-8s %-19s %-21s %-9s%s\n"
	printf "rdma-backport %s for %s\n\n", version, kver
	printf row, "PROVIDER", "STATE", "SOURCE", "FIXES", "LEFT OUT", " MODULES"
	for (i = 1; i <= count; i++) {
		p = order[i]
		printf row, p, last[p, "state"], last[p, "mode"] " " last[p, "release"], fixes(p), left[p] + 0, modules[p]
	}
	if (brief)
		exit
	for (i = 1; i <= count; i++) {
		p = order[i]
		if (last[p, "state"] == "kept") {
			printf "\n%s: the in-box driver stays: %s.\n", p, last[p, "reason"]
		} else if (last[p, "state"] != wanted) {
			failed = 1
			sub(/\.$/, "", last[p, "reason"])
			printf "\n%s: not built for %s: %s.\n", p, kver, last[p, "reason"]
			if (last[p, "remedy"] != "")
				print last[p, "remedy"]
		} else if (left[p]) {
			printf "\nLeft out of %s:\n%s", p, missing[p]
		}
	}
	printf "%s%s", notes == "" ? "" : "\n", notes
	exit failed
}
