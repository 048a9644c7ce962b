"""Build the downloads, on Debian 12. docs/install.md says what they hold and what this needs.

This runs before anything is installed, so it uses the standard library alone.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from licences import Part, conda_part, debian_parts, list_licences, pango_parts, wheel_parts

HERE: Final = Path(__file__).resolve().parent
ROOT: Final = HERE.parent
CACHE: Final = Path.home() / ".cache/tablee-build"
VERSION: Final = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
LOGO: Final = ROOT / "templates/tablee_templates/static/logo.svg"
PYTHON: Final = "3.13"
CONDA_PYTHON: Final = ("--override-channels", "--channel", "conda-forge", f"python={PYTHON}")
MOST_BYTES: Final = 150_000_000
#: These come with Python or Pango, and are never loaded. Readline and ld are under the GPL.
UNUSED_PACKAGES: Final = re.compile(
    "cairo|font-|fonts-|ld_impl|libgomp|libpython|libxcb|ncurses|pip|pixman|readline|tk|tzdata"
    "|_openmp|pthread-stubs|ucrt|xorg-"
)
#: What Pango's libraries need from the cross-compiler.
MINGW_LIBRARIES: Final = (
    "/usr/lib/gcc/x86_64-w64-mingw32/12-posix/libgcc_s_seh-1.dll",
    "/usr/lib/gcc/x86_64-w64-mingw32/12-posix/libstdc++-6.dll",
    "/usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll",
    "/usr/x86_64-w64-mingw32/lib/zlib1.dll",
)
UTF8_SETTING: Final = (
    b'<activeCodePage xmlns="http://schemas.microsoft.com/SMI/2019/WindowsSettings">'
    b"UTF-8</activeCodePage>"
)


def windows(folder: Path, out: Path) -> None:
    pango, python = CACHE / "pango", folder / "python"
    run(HERE / "windows/pango.sh", pango)
    parts = add_python(python, "win-64")
    parts += add_tablee(python / "Lib/site-packages", "x86_64-pc-windows-msvc")
    parts += pango_parts(pango)
    parts += debian_parts("gcc-mingw-w64-base", "mingw-w64-common", "libz-mingw-w64", "nsis-common")

    # Windows finds the libraries that are beside a program, and Fontconfig the `fonts` beside it.
    libraries = [*python.glob("Library/bin/*.dll"), *pango.glob("prefix/bin/*.dll")]
    for library in (*libraries, *map(Path, MINGW_LIBRARIES)):
        shutil.copy(library, python)
    run("x86_64-w64-mingw32-strip", *(python / Path(one).name for one in MINGW_LIBRARIES))
    shutil.copytree(pango / "prefix/etc/fonts", python / "fonts")
    isolate(python / f"python{PYTHON.replace('.', '')}._pth", "DLLs", "Lib", "Lib/site-packages")
    for program in python.glob("python*.exe"):
        use_utf8(program)
    finish(folder, parts)

    icon = folder / "tablee.ico"
    sizes = {size: folder.parent / f"{size}.png" for size in (16, 32, 48, 256)}
    for size, picture in sizes.items():
        run("rsvg-convert", "--width", size, "--output", picture, LOGO)
    run("icotool", "--create", "--output", icon, *sizes.values())

    name = f"Tablee-{VERSION}-windows"
    nsis = ("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", f"-DFOLDER={folder}")
    installer = out / f"{name}-setup.exe"
    run(*nsis, f"-DVERSION={VERSION}", f"-DOUT={installer}", HERE / "windows/installer.nsi")
    run(*nsis, HERE / "windows/starter.nsi")
    check_size(installer)
    check_size(Path(shutil.make_archive(str(out / name), "zip", folder.parent, folder.name)))
    # The LGPL asks that the source be offered where the libraries are.
    shutil.make_archive(str(out / "pango-sources"), "tar", pango, "sources")


def linux(folder: Path, out: Path) -> None:
    python, library = folder / "python", f"lib/python{PYTHON}"
    parts = add_python(python, "linux-64", "libpango")
    parts += add_tablee(python / library / "site-packages", "x86_64-manylinux_2_28")
    paths = (f"../{library}/{inner}" for inner in ("", "lib-dynload", "site-packages"))
    isolate(python / f"bin/python{PYTHON}._pth", *paths)
    run("strip", "--strip-debug", python / f"bin/python{PYTHON}", python / "lib/libstdc++.so.6")
    for file in (*(HERE / "linux").iterdir(), LOGO):
        shutil.copy(file, folder)
    finish(folder, parts)

    archive = out / f"Tablee-{VERSION}-linux.tar.gz"
    run("tar", "-caf", archive, "--owner=0", "--group=0", "-C", folder.parent, folder.name)
    check_size(archive)


def add_python(python: Path, platform: str, *others: str) -> list[Part]:
    # Libraries that have their prefix written in them then read the computer's own /etc/fonts.
    where = ("--prefix", python, "--relocate-prefix", "/", "--platform", platform)
    what = (*CONDA_PYTHON, *others)
    run("micromamba", "create", "-qy", "--always-copy", *where, *what, CONDA_OVERRIDE_WIN="10")
    parts = []
    for record in python.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if UNUSED_PACKAGES.match(package["name"]):
            # micromamba cannot remove a package of another system.
            for file in package["files"]:
                (python / file).unlink(missing_ok=True)
        else:
            parts.append(conda_part(package))
    return parts


def add_tablee(packages: Path, platform: str) -> list[Part]:
    shutil.rmtree(packages)  # What is left of pip.
    wheel = packages.parent / "wheel"
    run("uv", "build", "--quiet", "--wheel", "--out-dir", wheel, ROOT)
    target = ("--target", packages, "--python-platform", platform, "--python-version", PYTHON)
    pins = ("--constraints", ROOT / "constraints.txt", "--only-binary", ":all:")
    run("uv", "pip", "install", "--quiet", "--link-mode=copy", *target, *pins, *wheel.glob("*.whl"))
    shutil.rmtree(wheel)
    return wheel_parts(packages)


def isolate(file: Path, *paths: str) -> None:
    """With this file, Python ignores the user's own Python packages and variables."""
    file.write_text("".join(f"{path}\n" for path in paths), "utf-8")


def use_utf8(program: Path) -> None:
    """Make UTF-8 its code page. Otherwise a user called Hélène prints in the wrong fonts.

    WeasyPrint gives Fontconfig each font's path twice, once in UTF-8 and once in the code page.
    """
    content, end = program.read_bytes(), b"</windowsSettings>"
    (manifest,) = re.findall(rb"(?s)<assembly .*</assembly>", content)
    # The setting takes the room of the indentation, so that nothing else in the file moves.
    changed = re.sub(rb">\s+<", b"><", manifest).replace(end, UTF8_SETTING + end)
    if UTF8_SETTING not in changed or len(changed) > len(manifest):
        raise SystemExit(f"the manifest of {program.name} has no room for a code page")
    program.write_bytes(content.replace(manifest, changed.ljust(len(manifest))))


def finish(folder: Path, parts: list[Part]) -> None:
    """List the licences, remove what Tablée never uses, and compile the rest."""
    list_licences(folder, parts)
    lines = (HERE / "unused.txt").read_text("utf-8").splitlines()
    unused = re.compile("|".join(line for line in lines if line and not line.startswith("#")))
    # A folder comes after what it holds.
    for path in sorted(folder.glob("python/**/*"), reverse=True):
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                path.rmdir()
        elif unused.match(path.relative_to(folder / "python").as_posix()):
            path.unlink()
    if encoder := next(folder.rglob("*x265*"), None):
        raise SystemExit(f"{encoder.name} is under the GPL, which would bind the whole download")
    compile_modules(folder)


def compile_modules(folder: Path) -> None:
    """Otherwise the first double click shows nothing while a thousand modules are compiled."""
    compiler = folder.parent / "compiler"
    run("micromamba", "create", "-qy", "--prefix", compiler, *CONDA_PYTHON)
    # Unpacking changes files' times, so the bytecode must not depend on them.
    how = ("-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", folder)
    run(compiler / "bin/python", "-m", "compileall", *how, folder)


def check_size(download: Path) -> None:
    size = download.stat().st_size
    print(f"{download}: {size / 1e6:.0f} MB")
    if size > MOST_BYTES:
        raise SystemExit(f"a download must stay under {MOST_BYTES / 1e6:.0f} MB")


def run(*command: object, **variables: str) -> None:
    if not shutil.which(str(command[0])):
        raise SystemExit(f"{command[0]} is missing: docs/install.md lists what to install")
    if subprocess.run(list(map(str, command)), env=os.environ | variables).returncode:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")


if __name__ == "__main__":
    systems = {"windows": windows, "linux": linux}
    parser = argparse.ArgumentParser(description="Build Tablée's downloads.")
    parser.add_argument("system", choices=systems)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="by default, dist")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="tablee-build-") as work:
        systems[arguments.system](Path(work, "Tablee"), arguments.out.resolve())
