#!/bin/sh
# Undoes the other scripts.
set -eu

rm -rf /etc/PACKAGE-NAME.skyhook
