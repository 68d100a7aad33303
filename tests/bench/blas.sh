#!/usr/bin/env bash
# `rocdoctor check`, with its kernel and blas proofs, against a bare program that does the same two
# products. Both run on the simulator with the lab's ROCm 7, so this says nothing about any GPU's speed.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
libraries=${LAB_SYSTEMS:-/var/tmp/rocdoctor-lab}/rocm7/usr/lib/x86_64-linux-gnu
goal=1.25 rounds=${ROUNDS:-9}
if [ "$(id -u)" != 0 ] || [ ! -d "$libraries" ]; then
    echo "blas: skipped, since it needs root and the lab: tests/real/lab build rocm7"
    exit 0
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/upper/opt"
cc -O2 -I"$top/src" -o "$scratch/upper/opt/bare" "$top/tests/bench/bare_blas.c" \
    "$libraries"/librocblas.so.? "$libraries"/libamdhip64.so.? -Wl,--allow-shlib-undefined

# In turns, so that a change in the machine's load falls on both. The first round fills the caches.
LAB_BIN=${LAB_BIN:-$top/build} "$top/tests/real/lab" enter rocm7 --keep "$scratch" -- on-gpus gfx1100 as-user "
    TIMEFORMAT=%R
    for round in \$(seq 0 $rounds); do
        { time /opt/bare >/dev/null 2>&1; } 2>>bare || exit
        { time rocdoctor check --for compute --strict >/dev/null; } 2>>check || exit
    done" 2>"$scratch/log" || { cat "$scratch/log" && exit 1; }

median() {
    tail -n +2 "$scratch/upper/home/user/$1" | sort -n | sed -n "$((rounds / 2 + 1))p"
}
awk -v bare="$(median bare)" -v check="$(median check)" -v goal="$goal" 'BEGIN {
    printf "check with the blas proof: %.0f ms; a bare rocBLAS program: %.0f ms; %.2f times (goal: %s)\n",
        check * 1000, bare * 1000, check / bare, goal
    exit check / bare > goal
}'
