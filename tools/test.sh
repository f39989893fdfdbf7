#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CTest: `tools/test.sh -R cli`.
# Tests on real assets run when NAVBAKE_CORPUS names their folder.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

if [[ -n ${NAVBAKE_CORPUS:-} ]]; then
    NAVBAKE_CORPUS=$(realpath "$NAVBAKE_CORPUS")
fi
install_packages build test
build_target all
cd "$root"
exec ctest --preset release --parallel "$(nproc)" --timeout 600 --no-tests=error "$@"
