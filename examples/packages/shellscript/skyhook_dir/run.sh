#!/bin/bash
# Runs the configMap key <argument>.sh. It is sourced, because configMap files are not executable.
# No shell options are set: they would change the meaning of that script.

script="${SKYHOOK_DIR:?}/configmaps/$1.sh"

if [[ ! -f $script ]]; then
	echo "The configMap has no $1.sh, so there is nothing to do."
	exit 0
fi

if (IFS= read -r first_line <"$script" && [[ $first_line == *$'\r' ]]); then
	echo "The configMap's $1.sh has CRLF (Windows) line ends; save it with LF line ends." >&2
	exit 1
fi

# shellcheck source=/dev/null
source "$script"
