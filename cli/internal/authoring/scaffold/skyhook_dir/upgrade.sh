#!/bin/sh
# Runs in place of apply.sh on a host that has an older version.
set -eu

echo "Upgrading from $PREVIOUS_VERSION to $CURRENT_VERSION"
mkdir -p /etc/PACKAGE-NAME.skyhook
