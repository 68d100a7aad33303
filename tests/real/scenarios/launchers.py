"""Scripts that start the program, which only `run` can see into."""

from scenario import BLAS, LLAMA, OVERRIDE, launcher, scenario, script

scenario("launcher-that-works", "rocm6", "gfx1100", launcher(LLAMA), user=script("exec llama-cli --list-devices"))
scenario("launcher-sets-the-needed-override", "rocm7", "gfx1032", launcher(BLAS),
         user=script(f"export {OVERRIDE}=10.3.0", "/opt/lab/blas.py"))  # fmt: skip
scenario("launcher-hides-the-gpu", "rocm6", "gfx1100", launcher(LLAMA), by_hand=True,
         user=script("export HIP_VISIBLE_DEVICES=1", "exec llama-cli --list-devices"))  # fmt: skip
scenario("launcher-python-sets-a-bad-override-late", "rocm7", "gfx1100", launcher(BLAS), by_hand=True,
         user=script(f"python3 -c 'import os, runpy; os.environ[\"{OVERRIDE}\"] = \"11.0\"; runpy.run_path(\"/opt/lab/blas.py\")'"))  # fmt: skip
