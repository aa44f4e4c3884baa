# shellcheck shell=bash disable=SC2034
# The user's own Docker, with kindest/node and a registry in a container. See engine.sh for the functions.

NODE_IMAGE=kindest/node:v$KUBERNETES_VERSION
NODE_REGISTRY=skyhook-registry:5000

engine_start() {
  engine_answers || die "Docker does not answer. Start it, then try again."
  docker start skyhook-registry >/dev/null 2>&1 ||
    docker run --detach --name skyhook-registry --publish "127.0.0.1:$REGISTRY_PORT:5000" "$REGISTRY_IMAGE" >/dev/null
}

engine_stop() { docker rm --force --volumes skyhook-registry >/dev/null 2>&1 || true; }

engine_run() { "$@"; }

engine_kind_config() { echo "networking: {apiServerPort: $API_PORT}"; }

engine_prepare_node() { # NODE
  docker network connect kind skyhook-registry 2>/dev/null || true # every node after the first finds it connected
  docker cp "$TOOLS/kind/quick-stop.conf" "$1:/etc/systemd/system.conf"
  docker cp "$TOOLS/kind/private-boot-id.service" "$1:/etc/systemd/system/"
  docker exec "$1" sh -c 'systemctl daemon-reload && systemctl enable --quiet private-boot-id.service'
}

engine_publish_api() { :; }
engine_unpublish_api() { :; }

engine_push_busybox() { "$ROOT/bin/pack-image" -base "$BUSYBOX_IMAGE" "$1"; }
