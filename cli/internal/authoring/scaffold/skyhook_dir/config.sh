#!/bin/sh
# Runs after apply or upgrade, and whenever the NodeWright's configMap changes.
set -eu

cp "$SKYHOOK_DIR/configmaps/message" /etc/PACKAGE-NAME.skyhook/message
