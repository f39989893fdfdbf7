#!/usr/bin/env bash
# Installs what is missing, builds navbake, and runs it with these arguments in the caller's folder.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

install_packages build
build_target navbake
exec "$build/navbake" "$@"
