#!/bin/sh
# Fails unless the package is gone.
set -eu

test ! -e /etc/PACKAGE-NAME.skyhook
