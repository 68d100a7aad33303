"""The many places, and ways, in which people set a variable."""

from scenario import BLAS, LLAMA, OPENCL, OVERRIDE, VECTOR, Job, built_for, export, launcher, scenario, script

scenario("place-bash-aliases", "rocm7", "gfx1100", BLAS, user=export(f"{OVERRIDE}=11.0", ".bash_aliases"))
scenario("place-loop-over-a-folder", "rocm7", "gfx1100", BLAS,
         user=f"""mkdir .bashrc.d; {export('HIP_VISIBLE_DEVICES=1', '.bashrc.d/gpu.sh')}
                  echo 'for f in ~/.bashrc.d/*.sh; do . "$f"; done' >>.bashrc""")  # fmt: skip
scenario("place-bash-profile-skips-bashrc", "rocm7", "gfx1032", BLAS,
         user=f"{export('PATH=$HOME/bin:$PATH', '.bash_profile')}; {export(f'{OVERRIDE}=10.3.0')}")  # fmt: skip
scenario("place-not-exported", "rocm7", "gfx1032", BLAS, user=f"echo {OVERRIDE}=10.3.0 >>.bashrc")
scenario("place-pasted-with-curly-quotes", "rocm7", "gfx1032", BLAS, user=export(f"{OVERRIDE}=“10.3.0”"))
scenario("place-saved-on-windows", "rocm6", "gfx1100", LLAMA, user=r"printf 'export ROCR_VISIBLE_DEVICES=0\r\nexport HIP_VISIBLE_DEVICES=0\r\n' >>.bashrc")
scenario("place-three-files-disagree", "rocm7", "gfx1032", BLAS, root=export(f"{OVERRIDE}=9.0.0", "/etc/bash.bashrc"),
         user=f"{export(f'{OVERRIDE}=10.3.0')}; {export(f'{OVERRIDE}=gfx1030', '.profile')}")  # fmt: skip
scenario("place-value-from-a-program", "rocm7", "gfx1100", BLAS, user=export("HIP_VISIBLE_DEVICES=$(ls /dev/dri | grep -c render)"))
scenario("place-dotfiles-in-a-repository", "rocm7", "gfx1100", OPENCL,
         user=f"mkdir dotfiles; mv .bashrc dotfiles/bashrc; ln -s dotfiles/bashrc .bashrc; {export('EDITOR=vi ROCR_VISIBLE_DEVICES=1')}")  # fmt: skip
scenario("place-compute-units-masked", "rocm7", "gfx1100", BLAS, user=export("HSA_CU_MASK=0:0-15 GPU_MAX_HW_QUEUES=1 HSA_ENABLE_SDMA=0 AMD_LOG_LEVEL=1"))
scenario("place-profiler-left-on", "rocm6", "gfx1100", LLAMA, user=export("HSA_TOOLS_LIB=/opt/rocm/lib/librocprofiler64.so.1"))
scenario("place-plug-in-path-of-an-old-build", "rocm6", "gfx1100", LLAMA, user=export("GGML_BACKEND_PATH=$HOME/llama.cpp/build/bin/libggml-hip.so"))
scenario("place-two-selections-stack", "rocm7", "gfx1036 gfx1100", BLAS, user=export("ROCR_VISIBLE_DEVICES=1 HIP_VISIBLE_DEVICES=1"))
scenario("place-selection-from-before-the-igpu", "rocm7", "gfx1036 gfx1201", VECTOR,
         user=f"{built_for('gfx1201')}; {export('HIP_VISIBLE_DEVICES=0')}")  # fmt: skip
scenario("place-wrapper-on-the-path", "rocm6", "gfx1100", LLAMA, ways=("run",),
         user="mkdir bin\n" + script("export HIP_VISIBLE_DEVICES=1", 'exec /usr/bin/llama-cli "$@"', path="bin/llama-cli"))  # fmt: skip
scenario("place-activate-script", "rocm7", "gfx1100", launcher(BLAS),
         user=f"python3 -m venv --without-pip venv; {export(f'{OVERRIDE}=11', 'venv/bin/activate')}\n"
         + script("source venv/bin/activate", "nohup timeout 60 python /opt/lab/blas.py >log 2>&1 &", "wait $!"))  # fmt: skip
scenario("place-one-worker-for-each-card", "rocm7", "gfx1100 gfx1100", Job("./start.sh", "./start.sh", ""),
         user=script("seq 0 1 | xargs -P 2 -I N env ROCR_VISIBLE_DEVICES=N /opt/lab/blas.py"))  # fmt: skip
scenario("place-set-by-eval", "rocm7", "gfx1100", BLAS, user="""echo 'eval "$(echo export HIP_VISIBLE_DEVICES=2)"' >>.profile""")
scenario("place-set-by-a-function", "rocm7", "gfx1032", BLAS, user=f"echo 'pose_as() {{ export {OVERRIDE}=$1; }}; pose_as gfx1030' >>.bashrc")
scenario("place-limit-on-address-space", "rocm6", "gfx1100", LLAMA, user="echo 'ulimit -v 4000000' >>.bashrc")
