#!/usr/bin/env bash
# Installs both C# packages outside the checkout, and tests them there: `test.sh BLOBS`, a folder that portable.sh bakes.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/prepare.sh
source "$here/../../tools/prepare.sh"

blobs=$(realpath "$1")
packages=$("$here/build.sh")
use_dotnet
dotnet format whitespace --folder --verify-no-changes "$here"
project=$(mktemp -d)
trap 'rm -r "$project"' EXIT
cp "$here"/test/* "$project"
cd "$project"
tar -xzf "$packages"/org.navbake.runtime-*.tgz
for unity in "" yes; do
    rm -rf bin obj
    dotnet build --nologo --verbosity quiet -c Release --source "$packages" --packages installed -p:AsUnity="$unity"
    dotnet bin/Release/net8.0/Tests.dll "$build/navbake" "$blobs"
done
