# shellcheck shell=bash disable=SC2034
# Paths and messages shared by the scripts in tools/. Source it; it runs nothing.

TOOLS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
ROOT=$(dirname "$TOOLS")
# Outside the checkout, so that a fresh clone finds the tools already built.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/skyhook

export CGO_ENABLED=0

say() { echo "==> $*" >&2; }

die() {
  echo "error: $*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Prints the script's header comment as its help.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}
