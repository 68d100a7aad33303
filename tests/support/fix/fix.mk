# What the tests of `fix` need.
TEST_NEEDS += $(BUILD)/libgfx1030.so
SYSTEM_TEST_NEEDS += $(BUILD)/vm/disk

$(BUILD)/libgfx1030.so: tests/support/kfdsim/library.hip $(BUILD)/rocm/ready
	@[ ! -e $(BUILD)/rocm/ready ] || tests/support/kfdsim/build-library.sh gfx1030 $(BUILD)/rocm/lib $@

# Without root or Debian's tools there is no image, and the tests that need it skip.
$(BUILD)/vm/disk: tests/support/fix/vm-image
	@if [ "$$(id -u)" = 0 ] && command -v mmdebstrap >/dev/null; then \
		echo "Building a Debian VM under $(@D)."; $< $(@D); fi
