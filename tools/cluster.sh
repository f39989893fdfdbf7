#!/usr/bin/env bash
# Tests plans on real engines, and on a large world: `tools/cluster.sh [STEP...]`, or every step.
# docs/plans.md says what each does.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

steps=("$@")
((${#steps[@]})) || steps=(slurm bazel memory)
install_packages build
build_target navbake
for step in "${steps[@]}"; do
    case $step in
        slurm) install_packages slurm ;;
        bazel) use_conda bazel 7 && use_conda buildifier 8 ;;
        memory) install_packages memory ;;
        *) echo "There is no step '$step'." >&2 && exit 2 ;;
    esac
    PATH=$build:$PATH:/usr/sbin "$root/tests/cluster/$step.sh"
    echo "$step: passed; $SECONDS s so far"
done
