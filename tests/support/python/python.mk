# Small wheels that stand in for PyTorch's. Without a ROCm they are not made, and their tests skip.
TEST_NEEDS += $(BUILD)/wheels/ready

$(BUILD)/wheels/ready: $(addprefix tests/support/python/,make-wheels multiply.hip torch.py) $(BUILD)/rocm/ready
	@rm -rf $(@D) && mkdir -p $(@D)
	@[ ! -e $(BUILD)/rocm/ready ] || { \
		SOURCE=tests/support/python/multiply.hip SONAME=libtorch_hip.so \
			tests/support/kfdsim/build-library.sh gfx1030 $(BUILD)/rocm/lib $(@D)/libtorch_hip.so && \
		tests/support/python/make-wheels $(@D)/libtorch_hip.so $(@D) && touch $@; }
