#!/usr/bin/env bash
# `inspect` on a library with a 1 GB .hip_fatbin, in the page cache, against reading it through.
# Debian's libggml-hip.so has 140 bundles in a section of about that size.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
rocdoctor=$top/build/rocdoctor
scratch=$(mktemp -d -p "$top/build")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# milliseconds RUNS COMMAND: of CPU time, which other work on the machine disturbs least. Neither
# command waits for anything.
milliseconds() {
    hyperfine -N --warmup 1 --runs "$1" --export-json times.json "$2" >/dev/null 2>&1
    jq '.results[0] | (.user + .system) * 1000' times.json
}

python3 "$top/tests/bench/big_library.py" big.so 140
# It cannot succeed with more memory than its address space holds.
found=$(prlimit --as=$((32 << 20)) "$rocdoctor" inspect --format json big.so | jq '.targets | length')
few=$(milliseconds 100 "$rocdoctor inspect big.so")
reading=$(milliseconds 10 "dd if=big.so of=/dev/null bs=128K")
python3 "$top/tests/bench/big_library.py" big.so 1400
many=$(milliseconds 100 "$rocdoctor inspect big.so")

awk -v found="$found" -v few="$few" -v many="$many" -v reading="$reading" 'BEGIN {
    printf "inspect, 1 GB .hip_fatbin, CPU time: %d of 10 targets within 32 MiB of address space\n", found
    printf "  140 bundles: %.1f ms, %.0f times faster than reading it in %.0f ms (goal: 20)\n",
        few, reading / few, reading
    printf "  1400 bundles: %.1f ms, %.1f times as long (goal: at most 10)\n", many, many / few
    exit found != 10 || reading < 20 * few || many > 10 * few
}'
