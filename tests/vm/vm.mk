# Real systemd, boot tools, amdgpu and container engines in an emulated machine. CI leaves it out.
.PHONY: test-vm run-vm-tests

test-vm:
	@$(call set_up,build test system vm)
	@$(MAKE) -s $(SUBMAKE_FLAGS) run-vm-tests

run-vm-tests: $(BUILD)/rocdoctor simulator $(BUILD)/libgfx1030.so $(BUILD)/full-vm/disk
	@bats --print-output-on-failure --timing tests/vm/debian.bats

$(BUILD)/full-vm/disk: tests/support/vm/build-image $(shell find tests/support/vm/files -type f)
	@echo "Building a Debian VM under $(@D)."
	@$< $(@D)
