"""Launchers as people write them, and faults that only running the command shows."""

from scenario import (
    BLAS, INFER, LIB, LLAMA, MODEL, OPENCL, OVERRIDE, TINY, VECTOR,
    Job, built_for, export, launcher, scenario, script,
)  # fmt: skip

LISTS = "llama-cli --list-devices"

scenario("launcher-sources-its-settings", "rocm6", "gfx1100", launcher(LLAMA),
         user=export("ROCR_VISIBLE_DEVICES=2", "user.sh") + "\n" + script('. "$(dirname "$0")/user.sh"', LISTS))  # fmt: skip
scenario("launcher-reads-a-dotenv", "rocm7", "gfx1100", launcher(BLAS),
         user=f"echo {OVERRIDE}=gfx1100 >.env\n" + script("set -a; . ./.env; set +a", "exec /opt/lab/blas.py"))  # fmt: skip
scenario("launcher-sets-it-before-the-command", "rocm7", "gfx1201", launcher(BLAS), by_hand=True,
         user=script("HIP_VISIBLE_DEVICES= /opt/lab/blas.py"))  # fmt: skip
scenario("launcher-looks-first-and-needs-an-override", "rocm7", "gfx1032", launcher(BLAS),
         user=script("rocminfo | grep -m1 gfx", "/sbin/ldconfig -p >/dev/null", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-clears-a-bad-variable", "rocm6", "gfx1100", launcher(LLAMA),
         user=export("HIP_VISIBLE_DEVICES=4") + "\n" + script("unset HIP_VISIBLE_DEVICES", LISTS))  # fmt: skip
scenario("launcher-clears-the-needed-override", "rocm7", "gfx1032", launcher(BLAS), by_hand=True,
         user=export(f"{OVERRIDE}=10.3.0") + "\n" + script(f"unset {OVERRIDE}", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-picks-the-card-beside-an-igpu", "rocm7", "gfx1036 gfx1100", launcher(BLAS),
         user=script("export HIP_VISIBLE_DEVICES=1", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-picks-the-igpu", "rocm7", "gfx1100 gfx1103", launcher(BLAS),
         user=script("export HIP_VISIBLE_DEVICES=1", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-hides-a-crash-behind-tee", "rocm7", "gfx1100", Job("./start.sh", "./vector", ""), by_hand=True,
         user=built_for("gfx1030") + "\n" + script("./vector 2>&1 | tee log"))  # fmt: skip
scenario("launcher-asks-for-the-cpu", "rocm6", "gfx1030", launcher(MODEL), by_hand=True,
         user=TINY + "\n" + script(f"{INFER} --device none"))  # fmt: skip
scenario("launcher-in-python-starts-a-child", "rocm7", "gfx1100", Job("python3 go.py", "python3 go.py", ""), by_hand=True,
         user="""echo 'import os, subprocess; subprocess.run("/opt/lab/blas.py", check=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": "1"})' >go.py""")  # fmt: skip
scenario("launcher-brings-a-stale-library", "rocm7", "gfx1100", launcher(VECTOR), by_hand=True,
         user=built_for("gfx1100") + f"\nmkdir lib; cp {LIB}/libz.so.1 lib/libhsa-runtime64.so.1\n"
         + script("export LD_LIBRARY_PATH=$PWD/lib", "./vector"))  # fmt: skip
scenario("launcher-sets-a-stale-tensile-path", "rocm7", "gfx1100", launcher(BLAS),
         user=script("export ROCBLAS_TENSILE_LIBPATH=/opt/rocm-6.1.2/lib/rocblas/library", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-hides-the-gpu-from-opencl", "rocm7", "gfx1100", launcher(OPENCL),
         user=script("export GPU_DEVICE_ORDINAL=1", "clinfo -l"))  # fmt: skip
