#!/bin/sh
# Fails unless apply.sh has done its work.
set -eu

test -d /etc/PACKAGE-NAME.skyhook
