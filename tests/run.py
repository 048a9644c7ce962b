"""Install what the checks need, then run all but the slow tests. Arguments go to pytest.

This runs before anything is installed, so it uses the standard library alone.
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PACKAGES = ("events", "printables", "projections", "server", "templates")
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def run(*command):
    print("$", *command, flush=True)
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def succeeds(*command):
    return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


def find_program(name):
    """Debian keeps PostgreSQL's own programs off the path."""
    return shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )


def apt_install(*packages):
    """Install Debian packages, and say whether this machine has them to offer."""
    if not shutil.which("apt-get"):
        return False
    sudo = () if os.geteuid() == 0 else ("sudo",)
    run(*sudo, "apt-get", "update", "-qq")
    if not succeeds("apt-get", "install", "--simulate", *packages):
        return False
    install = ("apt-get", "install", "-qqy", "--no-install-recommends")
    run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install, *packages)
    return True


def install_python_packages():
    if not shutil.which("pip", path=BIN):
        venv.create(BIN.parent, with_pip=True)
    run(
        BIN / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--prefer-binary",
        "-c",
        "constraints.txt",
        "-e",
        ".[test]",
    )
    # Where Python is told to keep no bytecode, each process that a test starts would compile ours.
    run(BIN / "python", "-m", "compileall", "-q", *PACKAGES)


def install_pango():
    if succeeds(BIN / "python", "-c", "import weasyprint"):
        return
    if shutil.which("brew"):
        run("brew", "install", "pango")
    elif not apt_install("libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0"):
        sys.exit("Install Pango, as WeasyPrint's installation guide explains, and run this again.")


def install_browser():
    # The bare shell runs the tests a quarter faster than the whole browser.
    if not shutil.which(BROWSERS[0]):
        apt_install(BROWSERS[0])
    if not any(map(shutil.which, BROWSERS)):
        run(BIN / "playwright", "install", "--with-deps", "chromium")


def install_services():
    """The tests start their own. Where these cannot be had, those tests are skipped."""
    packages = {
        "initdb": "postgresql",
        "redis-server": "redis-server",
        "caddy": "caddy",
        "ip": "iproute2",
    }
    missing = [package for program, package in packages.items() if not find_program(program)]
    if missing and not apt_install(*missing):
        print(f"Could not install {' or '.join(missing)}: the tests that need them are skipped.")


def check_sources():
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "deno", "lint")
    run(BIN / "deno", "fmt", "--check")
    run(BIN / "deno", "test", "--allow-read=.", "--allow-env", "--reporter=dot")
    run(BIN / "mypy")
    run(BIN / "lint-imports")


if __name__ == "__main__":
    install_python_packages()
    install_pango()
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(check_sources)
        install_browser()
        install_services()
        checking.result()
    in_parallel = ("-n", "auto", "--dist", "worksteal")
    run(BIN / "pytest", "-q", "-rfEs", *in_parallel, "-m", "not slow", *sys.argv[1:])
