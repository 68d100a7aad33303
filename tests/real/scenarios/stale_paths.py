"""Variables that outlived what they named."""

from scenario import BLAS, MODEL, TENSILE, TINY, export, scenario

KERNELS = "ROCBLAS_TENSILE_LIBPATH"

scenario("blas-empty-tensile-path", "rocm6", "gfx1100", BLAS, user=export(f"{KERNELS}="))
scenario("blas-tensile-path-of-another-gpu", "rocm6", "gfx1100", BLAS,
         user=f"mkdir old; cp {TENSILE}/*lazy_gfx906* old; {export(f'{KERNELS}=$HOME/old')}")  # fmt: skip
scenario("blas-tensile-path-half-copied", "rocm6", "gfx1100", BLAS,
         user=f"mkdir old; cp {TENSILE}/*lazy_gfx1100* old; {export(f'{KERNELS}=$HOME/old')}")  # fmt: skip
scenario("blas-tensile-path-that-works", "rocm6", "gfx1100", BLAS, user=f"ln -s {TENSILE} own; {export(f'{KERNELS}=$HOME/own')}")
scenario("blas-stale-tensile-path-on-an-rx6600", "rocm7", "gfx1032", BLAS, user=export(f"{KERNELS}=/gone"))
scenario("blas-missing-tmp", "rocm6", "gfx1030", BLAS, user=export("TMP=/scratch/job-17"))
scenario("blas-tmpdir-of-root", "rocm7", "gfx1100", BLAS, user=export("TMPDIR=/root"))
scenario("blas-log-in-a-missing-folder", "rocm7", "gfx1100", BLAS,
         user=export("ROCBLAS_LAYER=1 ROCBLAS_LOG_TRACE_PATH=/scratch/trace.log"))  # fmt: skip
scenario("blas-left-over-model-topology", "rocm7", "gfx1100", BLAS, user=export("HSA_MODEL_TOPOLOGY=/opt/model"))
scenario("llama-missing-tmpdir", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('TMPDIR=/gone')}")
scenario("blas-needs-no-rocm-path", "rocm7", "gfx1100", BLAS, user=export("ROCM_PATH=/opt/rocm HIP_PATH=/opt/rocm/hip"))
scenario("llama-needs-no-opt-rocm", "rocm6", "gfx1030", MODEL, root="ln -s /opt/rocm-6.2.0 /opt/rocm", user=TINY)
