#!/bin/sh
# Fails unless upgrade.sh has done its work.
set -eu

test -d /etc/PACKAGE-NAME.skyhook
