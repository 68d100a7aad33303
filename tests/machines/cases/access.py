"""Access to the device nodes."""

from case import case
from common import ubuntu
from machine import Node
from software import ollama


@case("access.group-missing", action="^add-to-group user:render", source="oobabooga/textgen#5064")
def access_not_in_render():
    m = ubuntu("rx7900xtx")
    m.leave("render", "video")
    return m


@case("access.relogin-needed", never="^add-to-group")
def access_not_logged_in_again():
    m = ubuntu("rx7900xtx")
    m.process_groups = [27, 1000]
    return m


@case("access.group-missing", action="^add-to-group user:video")
def access_node_owned_by_video():
    m = ubuntu("rx6800xt")
    m.files["/dev/kfd"] = Node(0o660, m.gid("video"))
    m.leave("video")
    return m


@case("access.node-mode", never="^add-to-group")
def access_node_only_for_root():
    m = ubuntu("rx6800xt")
    m.files["/dev/kfd"] = Node(0o600, 0)
    m.remove("/usr/lib/udev/rules.d/50")
    return m


@case("access.group-missing", action="^add-to-group ollama:render", source="lingfish/ollama-deb#22")
def access_service_account():
    m = ubuntu("rx7900xtx", version="")
    ollama(m)
    m.leave("render", "video", user="ollama")
    return m
