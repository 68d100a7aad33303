"""Variables that people copy from guides, or leave behind."""

from scenario import BLAS, LLAMA, MODEL, OPENCL, OVERRIDE, TINY, VECTOR, built_for, export, scenario

scenario("llama-empty-override", "rocm6", "gfx1030", LLAMA, user=export(f"{OVERRIDE}="))
scenario("llama-hidden-by-cuda-variable", "rocm6", "gfx1100", LLAMA, user=export("CUDA_VISIBLE_DEVICES=1", ".profile"))
scenario("llama-told-to-use-no-gpu", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_DEVICE=none')}")
scenario("opencl-override-as-a-name", "rocm7", "gfx1032", OPENCL, user=export(f"{OVERRIDE}=gfx1030"))
scenario("opencl-hidden-by-ordinal", "rocm7", "gfx1100", OPENCL, user=export("GPU_DEVICE_ORDINAL=1"))
scenario("opencl-ignores-hip-variable", "rocm7", "gfx1100", OPENCL, user=export("HIP_VISIBLE_DEVICES=-1"))
scenario("opencl-stale-vendor-folder", "rocm7", "gfx1100", OPENCL, user=export("OCL_ICD_VENDORS=/opt/amdgpu-pro/etc/OpenCL/vendors"))
scenario("blas-stale-tensile-path", "rocm7", "gfx1100", BLAS, user=export("ROCBLAS_TENSILE_LIBPATH=/opt/rocm-6.1.2/lib/rocblas/library"))
scenario("vector-missing-tmpdir", "rocm7", "gfx1100", VECTOR, user=f"{built_for('gfx1100')}; {export('TMPDIR=/gone')}")
scenario("llama-names-a-second-gpu", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_DEVICE=ROCm1')}")
scenario("llama-names-its-gpu", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_DEVICE=ROCm0 LLAMA_ARG_MAIN_GPU=1')}")
scenario("llama-names-a-gpu-by-number", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_DEVICE=0')}")
scenario("llama-main-gpu-is-gone", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_SPLIT_MODE=none LLAMA_ARG_MAIN_GPU=1')}")
