"""Other shells, several GPUs, and two faults at once."""

from scenario import BLAS, OPENCL, OVERRIDE, VECTOR, built_for, export, scenario

ZSH = "chsh -s /bin/zsh user"

scenario("mixed-zsh-needs-the-override", "rocm7", "gfx1031", VECTOR, root=ZSH, user=f"touch .zshrc; {built_for('gfx1030')}")
scenario("mixed-zshenv-hides-the-gpu", "rocm7", "gfx1100", BLAS, root=ZSH, user=f"touch .zshrc; {export('ROCR_VISIBLE_DEVICES=2', '.zshenv')}")
scenario("mixed-bad-override-in-profile-d", "rocm7", "gfx1201", BLAS, root=export(f"{OVERRIDE}=12.0", "/etc/profile.d/rocm.sh"))
scenario("mixed-no-group-and-no-override", "rocm7", "gfx1032", VECTOR, root="gpasswd -d user render", user=built_for("gfx1030"))
scenario("mixed-two-hiding-variables", "rocm7", "gfx1100", BLAS, user=f"{export('HIP_VISIBLE_DEVICES=1')}; {export('ROCR_VISIBLE_DEVICES=1', '.profile')}")
scenario("mixed-unknown-uuid-hides-opencl", "rocm7", "gfx90a", OPENCL, user=export("ROCR_VISIBLE_DEVICES=GPU-0123456789abcdef"))
scenario("mixed-built-for-the-card-but-igpu-first", "rocm7", "gfx1036 gfx1100", VECTOR, user=built_for("gfx1100"))
scenario("mixed-built-for-the-other-xnack", "rocm7", "gfx90a", VECTOR, user=built_for("gfx90a:xnack+"), by_hand=True)
