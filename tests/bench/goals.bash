# What check.sh and compare.sh share: a scratch folder to work in, and goals that set the status.
# shellcheck disable=SC2034
BENCH=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROCDOCTOR=${ROCDOCTOR:-$BENCH/../../build/rocdoctor}
if [ "$(id -u)" != 0 ]; then
    echo "$0: skipped, since the made-up machines need root"
    exit 0
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
ln -s "$ROCDOCTOR" rocdoctor
missed=0

# goal TEXT CONDITION: the condition is arithmetic.
goal() {
    if (($2)); then
        echo "ok      $1"
    else
        echo "MISSED  $1"
        missed=1
    fi
}

# quotient A B
quotient() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'
}

# peak_kib COMMAND...
peak_kib() {
    command time -q -f %M -o peak "$@" >/dev/null || [ $? = 1 ]
    cat peak
}
