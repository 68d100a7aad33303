#!/bin/sh
# Prints the newest clang that can build a GPU code object, or nothing. The first with
# --no-gpu-bundle-output was 14.
find_candidates() {
    IFS=:
    for folder in $PATH /opt/rocm/llvm/bin /usr/lib64/rocm/llvm/bin; do
        for clang in "$folder/clang" "$folder"/clang-[1-9][0-9]; do
            [ -x "$clang" ] || continue
            case $clang in
            *-[1-9][0-9]) echo "${clang##*-} $clang" ;;
            *) echo "$("$clang" -dumpversion) $clang" ;;
            esac
        done
    done
}

object=$(mktemp) || exit
trap 'rm -f "$object"' EXIT
find_candidates | sort -s -k 1,1rn | while read -r _ clang; do
    if "$clang" -x hip --cuda-device-only --no-gpu-bundle-output -nogpuinc -nogpulib \
        --offload-arch=gfx900 -o "$object" /dev/null 2>/dev/null; then
        echo "$clang"
        break
    fi
done
