# What the tests of `fix` need, and `make demo`.
TEST_NEEDS += $(BUILD)/gfx1030-app
SYSTEM_TEST_NEEDS += $(BUILD)/vm/disk

.PHONY: run-demo
run-demo: $(BUILD)/rocdoctor $(BUILD)/gfx1030-app simulator
	@tests/fix/demo

$(BUILD)/gfx1030-app: tests/fix/app.c $(BUILD)/kernels/gfx1030.co $(BUILD)/rocm/ready
	@[ ! -e $(BUILD)/rocm/ready ] || $(CC) -o $@ $< -Wa,-I$(BUILD)/kernels -L$(BUILD)/rocm/lib \
		-Wl,-rpath-link,$(BUILD)/rocm/lib,--allow-shlib-undefined -lamdhip64

# Without root or Debian's tools there is no image, and the tests that need it skip.
$(BUILD)/vm/disk: tests/fix/vm-image
	@if [ "$$(id -u)" = 0 ] && command -v mmdebstrap >/dev/null; then \
		echo "Building a Debian VM under $(@D)."; $< $(@D); fi
