# What the judged Python runs for the `python` proof. Its arguments are the framework's modules, the
# test's source, and the modules beside it. It must work on every Python that a framework does.
import sys

sys.path = [folder for folder in sys.path if folder]  # nothing comes from the working folder

import importlib
import os
import traceback

EXPECTED = 512  # the sum of an 8 x 8 matrix of ones times itself
TEST_FILE = "<test>"

# What packages print goes to standard error.
replies = os.fdopen(os.dup(1), "w", buffering=1, errors="replace")
os.dup2(2, 1)


def say(name: str, value: str = "") -> None:
    replies.write(f"{name}={' '.join(value.split())[:600]}\n")


def describe(error: BaseException, module: str) -> str:
    """The error, with the package that raised it where that is another."""
    text = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        package = frame.filename.rpartition("-packages/")[2].partition("/")[0]
        if "-packages/" in frame.filename:
            return text if package == module.partition(".")[0] else f"{text} (in {package})"
    return text


def try_import(module: str) -> bool:
    say("stage", f"import {module}")
    try:
        importlib.import_module(module)
    except BaseException as error:  # a package may call sys.exit
        say("failed", describe(error, module))
        return False
    say("passed")
    return True


def run_test(source: str, module: str) -> None:
    say("stage", "compute")
    names: dict = {}
    try:
        exec(compile(source, TEST_FILE, "exec"), names)
    except BaseException as error:
        in_test = traceback.extract_tb(error.__traceback__)[-1].filename == TEST_FILE
        outdated = in_test and isinstance(error, (AttributeError, TypeError))
        say("skipped" if outdated else "failed", describe(error, module))
        return
    if "device" in names:
        say("device", str(names["device"]))
    if names.get("result") != EXPECTED:
        say("failed", f"the GPU computed {names.get('result')}, where {EXPECTED} is right")


def main(modules: list, test: str, companions: list) -> None:
    if all(try_import(module) for module in modules):
        if test:
            run_test(test, modules[0])
        for module in companions:
            try_import(module)
    say("end")
    os._exit(0)  # the exit handlers are slow, and hang on a GPU that did


main(sys.argv[1].split(), sys.argv[2], sys.argv[3].split())
