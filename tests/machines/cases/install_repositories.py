"""AMD's package sources and pins, as apt, dnf and zypper read them."""

from case import case, each
from common import fedora, ubuntu
from derivatives import derivative, use_yum_repository
from distros import distro
from hardware import add_gpu
from software import amd_repository, rocm, therock

SOURCES = "/etc/apt/sources.list.d"
PIN = "/etc/apt/preferences.d/rocm-pin-600"
APT = "https://repo.radeon.com/rocm/apt"
REPO = "repo.wrong-release repo.conflicting repo.pin"
STABLE = "Types: deb\nURIs: https://stable.repo.amd.com/rocm/core/packages/ubuntu{}/\nSuites: {}\nComponents: main\n"


def changed(files, version="6.4.1"):
    m = ubuntu("rx7900xtx", version=version)
    m.files |= files
    return m


def rocm10(source):
    m = ubuntu("rx9070xt", version="")
    therock(m, "10.1.0", "gfx1201")
    m.files[f"{SOURCES}/amdrocm-stable.sources"] = source
    return m


def enterprise(name, url, folder="/etc/yum.repos.d"):
    m = derivative(name, desktop=False)
    add_gpu(m, "mi210")
    rocm(m, "6.4.1")
    use_yum_repository(m, url, folder)
    return m


@each(
    {
        "commented": {f"{SOURCES}/old.list": f"# deb {APT}/6.2 jammy main\n"},
        "saved-copy": {f"{SOURCES}/rocm.list.save": f"deb {APT}/6.2 jammy main\n"},
        "disabled": {f"{SOURCES}/old.sources": f"Types: deb\nURIs: {APT}/6.2\nSuites: jammy\nComponents: main\nEnabled: no\n"},
        "deb822": {f"{SOURCES}/rocm.list": "", f"{SOURCES}/rocm.sources": f"types: deb\nuris: {APT}/6.4.1/\nsuites: noble\ncomponents: main\n"},
        "latest": {f"{SOURCES}/rocm.list": f"deb {APT}/latest noble main\n"},
        "other-vendor": {f"{SOURCES}/docker.list": "deb https://download.docker.com/linux/ubuntu jammy stable\n"},
        "proprietary": {f"{SOURCES}/amdgpu-proprietary.list": "deb https://repo.radeon.com/amdgpu/6.4.1/ubuntu noble proprietary\n"},
        "pin-by-origin": {PIN: 'Package: *\nPin: origin "repo.radeon.com"\nPin-Priority: 1001\n'},
        "pin-in-the-main-file": {PIN: "", "/etc/apt/preferences": "Explanation: AMD\nPackage: *\nPin: release o=repo.radeon.com\nPin-Priority: 600\n"},
    },
    near=REPO,
)
def healthy_sources(files):
    return changed(files)


@case(near=REPO)
def healthy_sources_graphics_lags_behind():
    return changed({f"{SOURCES}/graphics.list": "deb https://repo.radeon.com/graphics/7.2.1/ubuntu noble main\n"}, "7.2.2")


@case(near=REPO)
def healthy_sources_for_two_installed_releases():
    m = changed({}, "7.1.1")
    rocm(m, "6.4.1", default=False)
    m.append(f"{SOURCES}/rocm.list", f"deb {APT}/6.4.1 noble main\n")
    return m


@each({"12": "debian 12", "13": "debian 13"}, near=REPO)
def healthy_sources_on_debian(release):
    m = distro(release, desktop=False)
    add_gpu(m, "mi210")
    rocm(m, "7.1.1")
    return m


@each(
    {
        "previous-suite": f"deb {APT}/6.4.1 jammy main\n",
        "interim-suite": f"deb {APT}/6.4.1 plucky main\n",
        "three-part-folder": f"deb {APT}/6.4.0 noble main\n",
        "rocm10-in-the-old-place": f"deb {APT}/10.0 noble main\n",
    },
    "repo.wrong-release", also="repo.conflicting", action=r"/rocm\.list",
)  # fmt: skip
def install_source_with(line):
    return changed({f"{SOURCES}/rocm.list": line})


@case("repo.wrong-release", action=r"/(rocm|amdgpu)\.list")
def install_source_with_debians_codename():
    m = distro("debian 12", desktop=False)
    add_gpu(m, "mi210")
    rocm(m, "6.4.1")
    amd_repository(m, "6.4.1", "bookworm")
    return m


@case("repo.conflicting", action=r"old\.list", never=r"/(rocm|amdgpu)\.list")
def install_sources_of_two_versions():
    return changed({f"{SOURCES}/old.list": f"deb {APT}/6.3.3 noble main\n"})


@case("repo.conflicting", action=r"old\.sources", never=r"/(rocm|amdgpu)\.list")
def install_sources_of_two_versions_in_deb822():
    return changed({f"{SOURCES}/old.sources": f"Types: deb\nURIs: {APT}/7.0.2\nSuites: noble\nComponents: main\n"})


@each(
    {
        "too-low": {PIN: "Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 100\n"},
        "of-another-origin": {PIN: "Package: *\nPin: release o=Ubuntu\nPin-Priority: 600\n"},
        "with-echos-flag": {PIN: "-e Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 600\n"},
        "in-an-ignored-file": {PIN: "", f"{PIN}.txt": "Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 600\n"},
    },
    "repo.pin", action="/etc/apt/preferences.d/",
)  # fmt: skip
def install_pin(files):
    return changed(files)


@case("repo.pin", action="^write-file /etc/apt/preferences.d/")
def install_pin_absent():
    m = changed({})
    m.remove(PIN)
    return m


@case(near=REPO)
def healthy_sources_of_rocm10():
    return rocm10(STABLE.format("2404", "stable"))


@each({"profile": ("2204", "stable"), "suite": ("2404", "noble")}, "repo.wrong-release", action="amdrocm-stable.sources")
def install_rocm10_source_with_wrong(row):
    return rocm10(STABLE.format(*row))


@case("repo.pin", action="^(disable|edit)-file .*repo-radeon-pin-600")
def install_old_pin_beats_rocm10():
    m = healthy_sources_of_rocm10()
    m.files[f"{SOURCES}/amdgpu.list"] = "deb https://repo.radeon.com/amdgpu/31.60/ubuntu noble main\n"
    m.files["/etc/apt/preferences.d/repo-radeon-pin-600"] = "Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 600\n"
    return m


@case(near=REPO)
def healthy_sources_on_rocky():
    return enterprise("rocky", "rocm/el9/6.4.1/main")


@case(near=REPO)
def healthy_sources_on_sles():
    return enterprise("sles", "rocm/zyp/6.4.1/main", "/etc/zypp/repos.d")


@case(near=REPO)
def healthy_apt_files_where_there_is_no_apt():
    m = derivative("rhel", desktop=False)
    add_gpu(m, "mi210")
    rocm(m, "6.4.1")
    return m


@case("repo.wrong-release", action=r"rocm\.repo")
def install_source_of_the_previous_rhel():
    return enterprise("rhel", "rocm/el8/6.4.1/main")


@case("repo.conflicting", action=r"old\.repo", never=r"/rocm\.repo")
def install_sources_of_two_versions_in_dnf():
    m = enterprise("rocky", "rocm/el9/6.4.1/main")
    m.files["/etc/yum.repos.d/old.repo"] = "[old]\nbaseurl=https://repo.radeon.com/rocm/el9/6.2/main\n"
    return m


@case("repo.conflicting", action=r"installer\.list")
def install_folder_of_the_installer_as_a_source():
    return changed({f"{SOURCES}/installer.list": "deb https://repo.radeon.com/amdgpu-install/6.4.1/ubuntu noble main\n"})


@case("rocm.mixed-origins", also="library.mixed")
def install_fedora_packages_among_amd():
    m = fedora("rx7700xt")
    rocm(m, "6.4.1")
    return m
