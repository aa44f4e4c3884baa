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

# [POLL_SECONDS=N] wait_for SECONDS COMMAND...: fails if COMMAND has not succeeded by then.
wait_for() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || return 1
    sleep "${POLL_SECONDS:-0.25}"
  done
}

# Takes an exclusive lock on file descriptor 9, held until that closes. macOS has no flock(1).
lock() {
  if have flock; then
    flock 9
  else
    perl -e 'open(my $file, ">&=9") or die $!; flock($file, 2) or die $!'
  fi
}

product_version() { sed -n 's/^appVersion: //p' "$ROOT/chart/Chart.yaml"; }

# Tracked and new files, relative to ROOT, without ignored or deleted ones.
project_files() {
  local file
  git -C "$ROOT" ls-files --cached --others --exclude-standard | LC_ALL=C sort -u | while IFS= read -r file; do
    if [[ -f $ROOT/$file ]]; then echo "$file"; fi
  done
}
