#!/bin/sh
# usage: build-library.sh TARGET RUNTIME_FOLDER OUTPUT
# Builds library.hip with code for that one GPU target, linked to the HIP runtime in the folder.
# SOURCE may name another file to build, and SONAME give the library a name.
set -eu
here=$(dirname "$0")
clang=$(sh "$here/../../../kernels/find-clang.sh")
[ -n "$clang" ] || { echo "build-library.sh: there is no clang that builds GPU code" >&2 && exit 1; }
"$clang" -x hip --offload-arch="$1" -nogpuinc -nogpulib -mcode-object-version=4 -O2 -fPIC \
    -c -o "$3.o" "${SOURCE:-$here/library.hip}"
cc -shared ${SONAME:+"-Wl,-soname,$SONAME"} -o "$3" "$3.o" "$2"/libamdhip64.so.?
rm "$3.o"
