"""Check that our pinned dependencies have wheels on each system and Python. It needs `uv`."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS ARM": "aarch64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
    "Linux ARM": "aarch64-manylinux_2_28",
}


def resolve(platform, python):
    command = ["uv", "pip", "compile", "--quiet", "pyproject.toml", "-c", "constraints.txt"]
    command += ["--only-binary", ":all:", "--python-platform", platform, "--python-version", python]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE)
    if result.returncode:
        return "FAILS"
    return "yes" if b"pi-heif==" in result.stdout else "no HEIC"


def show(*cells):
    print("".join(f"{cell:13}" for cell in cells).rstrip(), flush=True)


if __name__ == "__main__":
    show("", *PYTHONS)
    failed = False
    with ThreadPoolExecutor() as pool:
        for system, platform in SYSTEMS.items():
            row = list(pool.map(partial(resolve, platform), PYTHONS))
            show(system, *row)
            failed |= "FAILS" in row
    sys.exit(failed)
