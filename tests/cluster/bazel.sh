#!/usr/bin/env bash
# Builds a world and a folder with tools/bazel, and counts the actions that run again after an edit.
set -euo pipefail
# shellcheck source=tests/cluster/kit.sh
source "$(dirname "$0")/kit.sh"

buildifier -mode=check -lint=warn -r "$root/tools/bazel"

mkdir game
cd game
write_world world 400 200
write_assets assets
cp -r "$root/tools/bazel" rules
printf 'root = true\njump-down = 3\n' >navbake.toml
touch BUILD.bazel rules/REPO.bazel
cat >WORKSPACE <<'END'
local_repository(name = "rules_navbake", path = "rules")
load("@rules_navbake//:defs.bzl", "navbake_plan")
navbake_plan(name = "world", inputs = ["world/*.obj"], flags = ["--sector=100"])
navbake_plan(name = "assets", inputs = ["assets"])
END

bazel() { command bazel --output_base="$PWD.bazel" --nohome_rc --nosystem_rc "$@"; }
stop() { bazel shutdown || true; }

# Prints the targets whose actions ran.
build() {
    bazel build --noenable_bzlmod --disk_cache="$scratch/cache" --execution_log_json_file="$scratch/actions.json" \
        @world//:nav @assets//:nav >&2
    python3 - "$scratch/actions.json" <<'END'
import json, sys
actions = json.loads("[" + open(sys.argv[1]).read().replace("}{", "},{") + "]")
print(*sorted(action["targetLabel"].partition(":bake/")[2] for action in actions if not action["cacheHit"]))
END
}

check_bytes() {
    rm -rf "$scratch/one_process" "$scratch/one_batch"
    navbake bake world/*.obj --sector 100 --apart -o "$scratch/one_process" --quiet
    navbake batch assets -o "$scratch/one_batch" --quiet >/dev/null
    same_blobs "$scratch/one_process" bazel-bin/external/world/blobs
    same_blobs "$scratch/one_batch" bazel-bin/external/assets/blobs
}

expect "sectors of the first build" "$(build | grep -o sector_ | wc -l)" 16
check_bytes
expect "a build after no change" "$(build)" ""

printf 'o wall\nv 245 -20 50\nv 255 -20 50\nv 255 20 50\nv 245 20 50\nf -4 -3 -2 -1\n' >>world/tile_1_0.obj
expect "a build after an edit" "$(build)" sector_2_0
echo 'radius = 0.3' >assets/level.navbake.toml
expect "a build after a new settings file" "$(build)" level.obj
check_bytes

# An action's key holds no path of the checkout, so a remote cache serves another one.
stop
mkdir ../other
cp -r WORKSPACE BUILD.bazel navbake.toml rules world assets ../other
cd ../other
# Bazel 7 builds a file with such a name, but does not cache it.
rm "assets/odd names/höhle.obj"
expect "a build in another checkout" "$(build)" ""
check_bytes
