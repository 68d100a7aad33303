load ../cli/common

@test "every fuzz target survives its seeds and a short seeded run" {
    for source in "$TOP"/tests/fuzz/*.c; do
        name=$(basename "$source" .c)
        run -0 "$TOP/tests/fuzz/run" "$name" "$BATS_TEST_TMPDIR/$name" -seed=1 -runs=5000 \
            -max_total_time=3
        [[ $output == *"Done "*" runs"* ]]
    done
}
