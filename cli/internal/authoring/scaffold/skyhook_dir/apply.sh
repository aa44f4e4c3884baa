#!/bin/sh
# Installs the package. Every script runs as root on the host, and must be safe to run twice.
set -eu

mkdir -p /etc/PACKAGE-NAME.skyhook
