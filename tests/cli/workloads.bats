#!/usr/bin/env bats
# A new program is a row: each test adds one by an overlay, with no C.
load common
load machines
load sim

setup() {
    SITE=$BATS_TEST_TMPDIR/site
    put "$SITE/tracer.ini" '[workload tracer]' 'label = Tracer' 'programs = tracer' 'opens = libamdhip64.so*'
}

# A program that opens HIP only once it runs, and succeeds where that finds a GPU.
build_tracer() {
    cc -x c -o "$1" - <<'END'
#include <dlfcn.h>
int main(int argc, char **argv)
{
    int gpus = 0, (*count)(int *) = dlsym(dlopen(argv[argc - 1], RTLD_LAZY), "hipGetDeviceCount");
    return !count || count(&gpus) || !gpus;
}
END
}

# judge MACHINE: checks a stand-in for the program there, and sets CAUSES and STEPS.
judge() {
    copy_machine "$1"
    cc -x c -nostdlib -static -o "$ROOT/usr/bin/tracer" - <<<'void _start(void) {}'
    run "$ROCDOCTOR" check --root "$ROOT" --rules "$SITE" --for tracer --format json
    CAUSES=$(json '[.findings[] | select(.severity != "info" and .caused_by == null).id] | join(" ")')
    STEPS=$(json '[.findings[].fix.actions[]? | "\(.type) \(.target)"] | join("; ")')
}

@test "a program that opens HIP later is ready where it works, and broken where it does not" {
    needs_sim
    local tracer=$BATS_TEST_TMPDIR/tracer hip
    build_tracer "$tracer"
    hip=$(find "$(rocm_libraries)" -name 'libamdhip64.so.?')
    export HOME=$BATS_TEST_TMPDIR
    sim --gpu gfx1030 "$tracer" "$hip"
    run -0 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --rules "$SITE" --app "$tracer" --format json
    [ "$(json '.workloads[] | "\(.name) \(.verdict)"')" = "tracer ready" ]

    export HIP_VISIBLE_DEVICES=3
    run -1 sim --gpu gfx1030 "$tracer" "$hip"
    run -1 --separate-stderr sim --gpu gfx1030 "$ROCDOCTOR" check --rules "$SITE" --app "$tracer" --format json
    [ "$(json '.findings[0].id')" = env.devices-hidden ]
}

@test "a program that opens HIP later is told what it lacks, in no other product's words" {
    judge healthy-ubuntu
    [ "$CAUSES" = "" ]
    [[ $(json '.workloads[0].rocm') == 6.4* ]]
    judge install-nothing-yet
    [ "$CAUSES" = rocm.not-installed ]
    judge install-no-loader-file
    [ "$CAUSES" = library.not-in-path ]
    [[ $STEPS == "write-file /etc/ld.so.conf.d/"* ]]
}

@test "a row's own advice stands in for the general one" {
    put "$SITE/tracer.ini" '[workload tracer]' 'programs = tracer' 'libraries = ../lib/libtracer-hip.so'
    judge healthy-ubuntu
    [ "$CAUSES" = app.wrong-build ]
    [ "$STEPS" = "manual get a build of tracer with ROCm support" ]

    put "$SITE/tracer.ini" '[workload tracer]' 'programs = tracer' 'libraries = ../lib/libtracer-hip.so' \
        'advice.backend = if workload.source == "package": install-package tracer-hip' \
        'advice.backend = else: manual unpack tracer-hip.tar in {workload.prefix}'
    judge healthy-ubuntu
    [ "$STEPS" = "manual unpack tracer-hip.tar in /usr" ]
}

@test "a row takes the keys of the one that it is like, but is not mistaken for it" {
    put "$SITE/tracer.ini" '[workload model]' 'programs = model' 'libraries = libmodel-hip.so' \
        'advice.backend = build-option -DHIP=ON' '[workload tracer]' 'like = model' 'programs = tracer'
    judge healthy-ubuntu
    [ "$(json '.workloads[0].name') $STEPS" = "tracer build-option -DHIP=ON" ]
}

@test "a program is known by what it links" {
    put "$SITE/tracer.ini" '[workload tracer]' 'links = libtrace.so*' 'opens = libamdhip64.so*'
    copy_machine healthy-ubuntu
    cc -x c -nostdlib -shared -Wl,-soname,libtrace.so -o "$ROOT/usr/lib/libtrace.so" - <<<''
    cc -x c -nostdlib -o "$ROOT/usr/bin/viewer" - -x none -Wl,--no-as-needed "$ROOT/usr/lib/libtrace.so" <<<'void _start(void) {}'
    run -0 "$ROCDOCTOR" check --root "$ROOT" --rules "$SITE" --app /usr/bin/viewer --format json
    [[ $(json '.workloads[] | "\(.name) \(.rocm)"') == "tracer 6.4"* ]]
}

@test "a mistake in a row is refused with its file and line" {
    local line
    for line in 'finder = pyhton' 'backends = hip cuda' 'like = nothing' 'opens.metal = x' 'advice.backned = manual x' \
        'advice.backend = instal-package x' 'advice.backend = manual {gpu.gfx}' 'advice.backend = advice backend'; do
        put "$SITE/tracer.ini" '[workload tracer]' "$line"
        run -2 "$ROCDOCTOR" rules --lint --rules "$SITE"
        [[ $output == *"$SITE/tracer.ini:2: "* ]]
    done
}
