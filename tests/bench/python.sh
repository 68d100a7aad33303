#!/usr/bin/env bash
# Judging a large Python environment without proofs, against `pip check`.
set -eu
# shellcheck source=tests/bench/goals.bash
. "$(dirname "$0")/goals.bash"
check='./rocdoctor check --no-smoke --root machine --app /home/user/venv'
pip_check='machine/home/user/venv/bin/python -m pip check'

"$BENCH/large-environment" machine
$check --format json | jq -e '.verdict != "broken" and .workloads[0].name == "pytorch"' >/dev/null
$pip_check >/dev/null

times=$("$BENCH/cpu-time" 11 "$check" "$pip_check")
read -r own pip <<<"$times"
goal "400 Python packages: $(quotient "$own" 1000) ms of CPU; pip check: $(quotient "$pip" 1000) ms (a third at most)" "3 * own < pip"

# shellcheck disable=SC2086
peak=$(peak_kib $check)
goal "400 Python packages: $(quotient "$peak" 1024) MiB at its peak (under 32)" "peak < 32 * 1024"
exit "$missed"
