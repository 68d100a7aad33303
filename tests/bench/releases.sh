#!/usr/bin/env bash
# `releases` against an HTTPS index of 60 releases that takes 50 ms over each answer, beside curl
# fetching the same pages one by one over a single connection. The goal is a fifth of its time.
set -eu
cd "$(dirname "$0")/../.."
# shellcheck source=../support/repo/index.bash
. tests/support/repo/index.bash

put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

use_index "$(mktemp -d)"
trap 'stop_servers; rm -rf "$WORK"' EXIT
noble
for patch in {1..60}; do list "6.4.$patch:6.4.$((60400 + patch))"; done
make_certificate "$WORK/certificate"
export CURL_CA_BUNDLE=$WORK/certificate
serve --delay 0.05 --certificate "$WORK/certificate"

releases="build/rocdoctor releases --root $MACHINE --index-url $URL --format json"
[ "$($releases | jq '.releases | length')" = 60 ]
hyperfine --shell none --style none --runs 3 --prepare "rm -rf $XDG_CACHE_HOME" \
    --export-json "$WORK/times" "$releases" "curl -sf $URL ${URL}6.4.[1-60]/ubuntu/noble/"
jq -r '[.results[].median] | "releases: \(.[0] * 1000 | round) ms, one by one \(.[1] * 1000 | round) ms:"
    + " \(.[0] / .[1] * 100 | round)% of the time (goal: 20%)"' "$WORK/times"
jq -e '.results[0].median * 5 <= .results[1].median' "$WORK/times" >/dev/null
