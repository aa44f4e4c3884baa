# shellcheck shell=bash disable=SC2034
# What the scenario commands share.

# shellcheck source=tools/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/lib/common.sh"

# These commands change nodes, so they must never meet another cluster.
[[ -n ${SKYHOOK_API_SERVER:-} && $(kubectl config view --minify --output 'jsonpath={..server}') == "$SKYHOOK_API_SERVER" ]] ||
  die "this shell does not point at the project's kind cluster. Run: eval \"\$(tools/cluster e2e env)\""
mkdir -p "$SKYHOOK_SCRATCH"

POOL_LABEL=skyhook.example/pool
WORKER='!node-role.kubernetes.io/control-plane'

node_names() { kubectl get nodes --selector "$1" --output 'jsonpath={range .items[*]}{.metadata.name}{"\n"}{end}'; }
