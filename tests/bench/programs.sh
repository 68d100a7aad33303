#!/usr/bin/env bash
# A plain `check --no-smoke`: alone, and among 3,000 programs and 2,000 processes.
set -eu
if [ "$(id -u)" = 0 ] && [ $$ != 1 ]; then
    # Its own PID namespace hides the machine's processes, and ends those that it starts.
    exec unshare --pid --fork --mount-proc "$0"
fi
# shellcheck source=tests/bench/goals.bash
. "$(dirname "$0")/goals.bash"

mkdir bin
for ((n = 0; n < 100; n++)); do
    cp "$(command -v sleep)" "bin/program$n"
done
for ((n = 100; n < 3000; n++)); do
    : >"bin/program$n"
done
for ((n = 0; n < 2000; n++)); do
    "bin/program$((n % 100))" 600 &
done

# The machine's speed drifts by more than the goal's margin, so both are measured in turns. A second
# namespace, inside this one, is the bare machine.
read -r < <(exec unshare --pid --fork --mount-proc sh -c 'echo mounted; exec sleep 600')
in_bare="nsenter --wd=. --mount=/proc/$!/ns/mnt --pid=/proc/$!/ns/pid_for_children env PATH=/usr/bin"
in_crowd="nsenter --wd=. --mount=/proc/1/ns/mnt --pid=/proc/1/ns/pid env PATH=$PWD/bin:/usr/bin"
# What it costs to get there would flatter the ratio, so it is taken off.
read -r bare bare_start crowded crowded_start < <("$BENCH/cpu-time" 101 \
    "$in_bare ./rocdoctor check --no-smoke" "$in_bare true" \
    "$in_crowd ./rocdoctor check --no-smoke" "$in_crowd true")
bare=$((bare - bare_start))
crowded=$((crowded - crowded_start))
goal "check among 3,000 programs and 2,000 processes: $(quotient "$crowded" 1000) ms of CPU; alone: $(quotient "$bare" 1000) ms (at most twice)" \
    "crowded <= 2 * bare"
exit "$missed"
