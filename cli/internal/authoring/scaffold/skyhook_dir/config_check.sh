#!/bin/sh
# Fails unless the host has the configured message.
set -eu

test -f /etc/PACKAGE-NAME.skyhook/message
test "$(cat /etc/PACKAGE-NAME.skyhook/message)" = "$(cat "$SKYHOOK_DIR/configmaps/message")"
