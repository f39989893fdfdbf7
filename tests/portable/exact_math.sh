#!/usr/bin/env bash
# Fails if a library below the folder $1 calls one of libm's functions whose last bits differ between systems.
# CGAL's alpha wrap is left out: it serves `--hull` alone, and decides nothing in a blob. nm cannot read the
# viewer's WebAssembly, which has the same sources.
set -euo pipefail

calls=$(find "$1" -name '*.o' -not -path '*/hull/*' -not -path '*/viewer/module/*' -print0 |
    xargs -0 nm --undefined-only --print-file-name)
grep -q ' memcpy$' <<<"$calls"
! grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?)[fl]?$' <<<"$calls"
