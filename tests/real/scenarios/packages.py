"""Packages and files that are missing or damaged."""

from scenario import BLAS, LIB, LLAMA, OPENCL, TENSILE, VECTOR, built_for, install, remove, scenario

scenario("llama-without-its-backend", "rocm6", "gfx1100", LLAMA, root=remove("libggml0-backend-hip"))
scenario("llama-on-a-bare-system", "bare", "gfx1100", LLAMA, root=install("llama.cpp-tools"))
scenario("llama-comgr-deleted", "rocm6", "gfx1100", LLAMA, root=f"rm {LIB}/libamd_comgr.so.3*")
scenario("opencl-without-a-driver", "rocm6", "gfx1100", OPENCL, root=remove("rocm-opencl-icd"))
scenario("opencl-icd-names-a-removed-release", "rocm6", "gfx1100", OPENCL,
         root="echo /opt/rocm-6.2.0/lib/libamdocl64.so >/etc/OpenCL/vendors/amdocl64.icd")  # fmt: skip
scenario("blas-index-cut-short", "rocm6", "gfx1100", BLAS, root=f"truncate -s 1000 {TENSILE}/TensileLibrary_lazy_gfx1100.dat")
scenario("blas-kernels-deleted", "rocm6", "gfx1030", BLAS, root=f"rm {TENSILE}/*gfx1030*co")
scenario("vector-outlived-its-runtime", "rocm7", "gfx1100", VECTOR, user=f"{built_for('gfx1100')}; sudo {remove('libamdhip64-7')}")
