#!/usr/bin/env bash
# A plain `check --no-smoke`: alone, and among 3,000 programs and 2,000 processes.
set -eu
if [ "$(id -u)" = 0 ] && [ $$ != 1 ]; then
    # Its own PID namespace hides the machine's processes, and ends those that it starts.
    exec unshare --pid --fork --mount-proc "$0"
fi
# shellcheck source=tests/bench/goals.bash
. "$(dirname "$0")/goals.bash"

median() {
    "$BENCH/cpu-time" 101 "env PATH=$1 ./rocdoctor check --no-smoke"
}

mkdir bin
for ((n = 0; n < 100; n++)); do
    cp "$(command -v sleep)" "bin/program$n"
done
for ((n = 100; n < 3000; n++)); do
    : >"bin/program$n"
done
bare=$(median /usr/bin)
for ((n = 0; n < 2000; n++)); do
    "bin/program$((n % 100))" 600 &
done
crowded=$(median "$PWD/bin:/usr/bin")
goal "check among 3,000 programs and 2,000 processes: $(quotient "$crowded" 1000) ms of CPU; alone: $(quotient "$bare" 1000) ms (at most twice)" \
    "crowded <= 2 * bare"
exit "$missed"
