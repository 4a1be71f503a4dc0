# shellcheck shell=bash
# Completion for rdma-backport. The commands and options come from its --help.

_rdma_backport()
{
	local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=

	if [ "$COMP_CWORD" = 1 ]; then
		choices="--help --version $("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')"
	elif [[ $word == -* ]]; then
		choices=$("$1" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+')
	elif [[ $command == fix && $COMP_CWORD == 2 ]]; then
		choices="add list remove refresh"
	elif [[ $command == source && $3 != --root ]]; then
		choices=$(ls /lib/modules 2>/dev/null)
	fi
	mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _rdma_backport rdma-backport
