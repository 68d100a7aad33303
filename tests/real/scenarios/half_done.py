"""Installs and removals that stopped half way, alone and with other faults."""

from scenario import LIB, LLAMA, OVERRIDE, export, remove, scenario

scenario("half-runtime-forced-out", "rocm6", "gfx1100", LLAMA, root="dpkg --remove --force-depends libhsa-runtime64-1")
scenario("half-four-faults", "rocm6", "gfx1100", LLAMA, root=f"gpasswd -d user render; rm {LIB}/libdrm_amdgpu.so.1*",
         user=f"{export(f'{OVERRIDE}=11.0')}; {export('CUDA_VISIBLE_DEVICES=-1', '.profile')}")  # fmt: skip

NO_BACKEND = remove("libggml0-backend-hip")
# As after `dpkg -i` of a download, which fetches nothing that the package needs.
UNMET = r"""mkdir -p /tmp/editor/DEBIAN && cd /tmp &&
    printf '%s\n' 'Package: editor' 'Version: 1' 'Architecture: all' 'Depends: tree' >editor/DEBIAN/control &&
    dpkg-deb --build editor && ! dpkg --install editor.deb"""

scenario("half-another-package-lacks-a-dependency", "rocm6", "gfx1100", LLAMA, root=f"{NO_BACKEND} && {UNMET}")
scenario("half-dpkg-was-interrupted", "rocm6", "gfx1100", LLAMA, root=f"{NO_BACKEND} && touch /var/lib/dpkg/updates/0000")
scenario("half-runtime-only-unpacked", "rocm6", "gfx1100", LLAMA,
         root="cd /tmp && apt-get -q download libamdhip64-6 && dpkg --unpack libamdhip64*.deb")  # fmt: skip
