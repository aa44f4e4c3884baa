#!/bin/bash
# The probe package: the shellscript package's image with this script in place of its own, which is given the mode.
# It keeps its version and its configMap under /etc/skyhook-probe/PACKAGE, and notes each stage in the journal.
# A configMap key "fail" names a mode that fails.
set -euo pipefail

mode=$1
IFS=_ read -r _ package version <<<"$SKYHOOK_RESOURCE_ID"
installed=/etc/skyhook-probe/$package
config=$SKYHOOK_DIR/configmaps
mkdir -p "$config"

[[ $mode == *_check ]] || /etc/skyhook-probe/note "$package:$mode"

if grep -qsx "$mode" "$config/fail"; then
  echo "the configMap asks $mode to fail"
  exit 3
fi

case $mode in
  apply | upgrade)
    mkdir -p "$installed"
    echo "$version" >"$installed/version"
    ;;
  apply_check | upgrade_check) grep -qxF "$version" "$installed/version" ;;
  config)
    rm -rf "$installed/config"
    mkdir -p "$installed"
    cp -RL "$config" "$installed/config"
    ;;
  config_check) diff -r "$config" "$installed/config" ;;
  uninstall) rm -rf "$installed" ;;
  uninstall_check) [[ ! -e $installed ]] ;;
esac
echo "$package passed $mode"
