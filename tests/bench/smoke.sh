#!/usr/bin/env bash
# `rocdoctor smoke` against a bare HIP program that runs the same kernel, both on the simulator.
# This is the cost of rocdoctor around the runtime, and says nothing about any GPU's speed.
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
goal=1.25
if [ ! -e "$build/rocm/ready" ] || [ ! -e "$build/kernels/gfx1030.co" ] || ! "$build/kfdsim" true; then
    echo "smoke: skipped, for lack of a HIP runtime, clang or namespaces"
    exit 0
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
LD_LIBRARY_PATH=$(readlink -f "$build/rocm/lib")
export LD_LIBRARY_PATH
runtime=("$LD_LIBRARY_PATH"/libamdhip64.so.?)
cc -O2 -I"$build/../src" -o "$scratch/bare" "$build/../tests/support/kfdsim/bare.c" "${runtime[0]}"

status=0
for count in 1 8; do
    gpus=()
    for ((i = 0; i < count; i++)); do gpus+=(--gpu gfx1030); done
    # In turns, so that a change in the machine's load falls on both.
    for ((round = 0; round < 9; round++)); do
        "$build/kfdsim" "${gpus[@]}" hyperfine -N --style none --runs 1 \
            --export-json "$scratch/$count-$round.json" "'$scratch/bare' '$build/kernels/gfx1030.co'" \
            "'$build/rocdoctor' smoke --for compute --strict"
    done
    read -r bare smoke < <(jq -rs 'map([.results[].median]) | transpose | map(sort | .[length / 2 | floor]) | @tsv' \
        "$scratch/$count"-*.json)
    awk -v count="$count" -v bare="$bare" -v smoke="$smoke" -v goal="$goal" 'BEGIN {
        printf "smoke on %d simulated GPU(s): %.0f ms; a bare HIP program: %.0f ms; %.2f times (goal: %s)\n",
            count, smoke * 1000, bare * 1000, smoke / bare, goal
        exit smoke / bare > goal
    }' || status=1
done
exit $status
