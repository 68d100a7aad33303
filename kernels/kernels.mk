# One code object for each GPU target that the newest clang knows. It needs lld but no ROCm. For a
# target that is not built here, and without any clang, rocdoctor compiles the source with hiprtc.
ifeq ($(origin HIP_CLANG),undefined)
HIP_CLANG := $(shell sh kernels/find-clang.sh)
endif
# HIP runs on nothing before gfx8, and generic targets need a newer code object than HIP 5 loads.
GPU_TARGETS ?= $(if $(HIP_CLANG),$(shell $(HIP_CLANG) --target=amdgcn-amd-amdhsa -nogpulib \
	--print-supported-cpus 2>&1 | grep -Eo 'gfx([89]|1[0-9])[0-9][0-9a-f]$$'))
HIP_FLAGS := -x hip --cuda-device-only --no-gpu-bundle-output -nogpuinc -nogpulib -O2 \
	-mcode-object-version=4
KERNEL_SOURCES := kernels/smoke.hip kernels/bench.hip

EMBEDDED := $(EMBEDDED) $(wildcard kernels/*.hip) $(GPU_TARGETS:%=$(BUILD)/kernels/%.co)

$(BUILD)/kernels/%.co: $(KERNEL_SOURCES)
	@mkdir -p $(@D)
	@echo "$(HIP_CLANG) --offload-arch=$* -o $@"
	@$(HIP_CLANG) $(HIP_FLAGS) --offload-arch=$* -o $@ -include $^
