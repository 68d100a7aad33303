#!/usr/bin/env bash
# `compare` on 100 and 1,000 captures of servers with 8 GPUs: nearly all alike, and all unlike.
set -eu
# shellcheck source=tests/bench/goals.bash
. "$(dirname "$0")/goals.bash"

"$BENCH/grown-machine" server
./rocdoctor capture --root server -o server.tar.gz >/dev/null
python3 - <<'END'
import io, json, os, tarfile

with tarfile.open("server.tar.gz") as archive:
    members = {member.name: archive.extractfile(member).read() for member in archive}
FACTS = "rocdoctor-capture/facts.json"
facts = json.loads(members[FACTS])
for n in range(1000):
    facts["kernel"]["records"][0]["release"] = f"6.14.0-{n}"
    members[FACTS] = json.dumps(facts, indent=1).encode()
    with tarfile.open(f"{n}.tar.gz", "w:gz", compresslevel=6) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
for count in 100, 1000:
    for kind in "alike", "unlike":
        os.mkdir(f"{kind}-{count}")
        for n in range(count):
            source = n if kind == "unlike" or n % 50 == 0 else "server"
            os.link(f"{source}.tar.gz", f"{kind}-{count}/node{n}.tar.gz")
END

for pair in alike=21 unlike=1000; do
    kind=${pair%=*} groups=${pair#*=}
    ./rocdoctor compare "$kind-1000" --format json |
        jq -e ".captures == 1000 and (.groups | length) == $groups" >/dev/null
    times=$("$BENCH/cpu-time" 5 "./rocdoctor compare $kind-100" "./rocdoctor compare $kind-1000")
    read -r small large <<<"$times"
    goal "compare of 100 captures: $(quotient "$small" 1e6) s of CPU; of 1,000 in $groups groups: $(quotient "$large" 1e6) s, $(quotient "$large" "$small") times (at most 12)" \
        "large <= 12 * small"
    peak=$(peak_kib ./rocdoctor compare "$kind-1000" --format json)
    goal "compare of 1,000 captures in $groups groups: $(quotient "$peak" 1024) MiB at its peak (under 64)" "peak < 64 * 1024"
done
exit "$missed"
