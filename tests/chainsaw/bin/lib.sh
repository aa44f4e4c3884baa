# shellcheck shell=bash disable=SC2034
# What the scenario commands share.

# shellcheck source=tools/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/lib/common.sh"

# These commands change nodes, so they must never meet another cluster.
[[ -n ${SKYHOOK_API_SERVER:-} && $(sed -n 's/^ *server: //p' "${KUBECONFIG:-/dev/null}" 2>/dev/null) == "$SKYHOOK_API_SERVER" ]] ||
  die "this shell does not point at the project's kind cluster. Run: eval \"\$(tools/cluster e2e env)\""
[[ -d $SKYHOOK_SCRATCH ]] || mkdir -p "$SKYHOOK_SCRATCH"

POOL_LABEL=skyhook.example/pool
WORKER='!node-role.kubernetes.io/control-plane'
# How many seconds one wait may take. Only a failure uses them all.
PATIENCE=${SKYHOOK_PATIENCE:-180}

node_names() { kubectl get nodes --selector "$1" --output 'jsonpath={range .items[*]}{.metadata.name}{"\n"}{end}'; }
