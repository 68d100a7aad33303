# AMD's real runtime on simulated GPUs. Load it after common.bash; `make simulator` builds it.
# ROCM is the folder that tests/kfdsim/get-rocm.sh filled.
ROCM=${ROCM:-$BUILD/rocm}

# The folder of libamdhip64 and librocm_smi64.
rocm_libraries() {
    readlink -f "$ROCM/lib"
}

needs_sim() {
    [ -e "$ROCM/ready" ] || skip "no ROCm in $ROCM: it needs apt or micromamba"
    "$BUILD/kfdsim" true 2>/dev/null || skip "the simulator needs root or user namespaces"
}

# sim [KFDSIM OPTION]... COMMAND [ARGUMENT]...
sim() {
    LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$(rocm_libraries) "$BUILD/kfdsim" "$@"
}
