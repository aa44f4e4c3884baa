# shellcheck shell=bash
# Checks the arguments of the release scripts, before any of their minutes of compiling.

check_registry() { # REGISTRY
  # Without a dot, a port or "localhost", the first part would mean an account on Docker Hub.
  local host='(localhost|[a-z0-9-]+(\.[a-z0-9-]+)+)(:[0-9]+)?|[a-z0-9-]+:[0-9]+' path='(/[a-z0-9]+([._-]+[a-z0-9]+)*)*'
  [[ $1 =~ ^($host)$path$ ]] ||
    die "REGISTRY is '$1'. Give a registry's host and any path, in lower case and with no scheme: REGISTRY=registry.example.com/skyhook"
}

check_platforms() { # PLATFORM...
  local platform
  [[ $# -gt 0 ]] || die "PLATFORMS is empty. Give some, as in: PLATFORMS='linux/amd64 darwin/arm64'"
  for platform in "$@"; do
    [[ $platform =~ ^(linux|darwin|windows)/(amd64|arm64)$ ]] ||
      die "PLATFORMS has '$platform'. Each is linux, darwin or windows, then /amd64 or /arm64; spaces part them."
  done
}

# Prints the architectures of the Linux platforms, as in amd64,arm64.
image_arches() { # PLATFORM...
  printf '%s\n' "$@" | sed -n 's|^linux/||p' | sort -u | paste -s -d, -
}
