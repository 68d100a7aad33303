# What the tests of `run` need. Without a PLT and bound at once, as Arch builds its programs, its
# calls never pass the loader's own auditing.
TEST_NEEDS += $(BUILD)/hip-program

$(BUILD)/hip-program: tests/support/watch/program.hip $(BUILD)/rocm/ready
	@clang=$$(sh kernels/find-clang.sh); if [ -e $(BUILD)/rocm/ready ] && [ -n "$$clang" ]; then \
		$$clang -x hip --offload-arch=gfx1030 -nogpuinc -nogpulib -mcode-object-version=4 -O2 \
			-fPIC -fno-plt -c -o $@.o $< && \
		cc -Wl,-z,now,-rpath-link,$(BUILD)/rocm/lib -o $@ $@.o $(BUILD)/rocm/lib/libamdhip64.so.?; fi
