"""The Windows downloads in `dist`, under Wine. pytest runs this file only when it is named."""

import os
import shutil
import subprocess
import zipfile

import pytest

from tests.downloads.computer import (
    Computer,
    built,
    find_the_game_again,
    play_at_the_bank,
    print_deeds,
    score_a_photo,
)

#: As Explorer starts a program: with no standard input or output.
START = ("wine", "start")
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Tablee"


class Windows(Computer):
    def __init__(self, home, chromium, user):
        super().__init__(home, chromium)
        # Wine 8's WMI crashes Python's `platform`. The others would offer downloads, or fill menus.
        without = "wbemprox,mscoree,mshtml,winemenubuilder.exe=d"
        self.variables |= {"USER": user, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": without}
        assert self.run("wine", "winecfg", "-v", "win10") == 0
        self.system = home / ".wine/drive_c/windows/system32"
        self.use_microsoft_s_c_library()
        # Another program has put its own Fontconfig on the path.
        shutil.copy(self.system / "version.dll", home / "libfontconfig-1.dll")
        self.variables["WINEPATH"] = f"Z:{home}"
        self.user = home / ".wine/drive_c/users" / user
        self.program = self.user / "AppData/Local/Programs/Tablee"
        self.games = self.user / "AppData/Local/tablee"
        self.shortcut = self.user / "Desktop/Tablée.lnk"
        self.icon = (*START, rf"C:\users\{user}\Desktop\Tablée.lnk")

    def use_microsoft_s_c_library(self):
        """It is part of Windows 10. Wine 8's own lacks functions that NumPy calls."""
        where = ("--prefix", self.home / "ucrt", "--platform", "win-64", "-c", "conda-forge")
        variables = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
        subprocess.run(["micromamba", "create", "-qy", *where, "ucrt"], env=variables, check=True)
        (self.home / "ucrt/ucrtbase.dll").replace(self.system / "ucrtbase.dll")
        # Wine would also put its own C++ runtime before the download's.
        self.variables["WINEDLLOVERRIDES"] += ";ucrtbase,vcruntime140,vcruntime140_1,msvcp140=n,b"

    def install(self):
        return self.run(*START, "/wait", "/unix", built("*-windows-setup.exe"), "/S")

    def wait_until_idle(self):
        assert self.run("wineserver", "--wait") == 0

    def assert_tidy(self):
        self.wait_until_idle()
        assert [*self.user.glob("**/Temp/*"), *self.games.glob("server.tmp/*")] == []
        assert "ERROR" not in (self.games / "tablee.log").read_text("utf-8")


@pytest.fixture
def windows(tmp_path, chromium, user):
    windows = Windows(tmp_path, chromium, user)
    yield windows
    windows.run("wineserver", "--kill")  # This ends the programs of this `HOME` alone.


# Wine's shortcuts cannot hold a letter beyond the Western code page, as the zip's user has.
@pytest.mark.parametrize("user", ["Hélène Dupré"])
def test_the_installer_from_the_first_double_click_to_uninstalling(windows):
    assert windows.install() == 0
    assert "pango" in (windows.program / "LICENCES.txt").read_text("utf-8")
    with windows.using(*windows.icon) as (laptop, devices):
        game = play_at_the_bank(laptop, devices)
        print_deeds(laptop)
        score_a_photo(devices, "JPEG")
        assert windows.double_click(*windows.icon) == devices.server.owner_link
        assert windows.install() == 2, "a program that is running must not be replaced"
        assert (windows.program / "python/Lib/os.py").exists()
    windows.assert_tidy()

    (outdated := windows.program / "python/Lib/site-packages/tablee_server/outdated.py").touch()
    assert windows.install() == 0
    assert not outdated.exists()
    with windows.using(*windows.icon) as (laptop, devices):
        find_the_game_again(laptop, devices, game)
    windows.wait_until_idle()

    games = (windows.games / "tablee.sqlite").read_bytes()
    assert windows.run("wine", "reg", "query", ENTRY) == 0
    windows.run("wine", windows.program / "uninstall.exe", "/S")
    windows.wait_until_idle()
    assert not windows.program.exists()
    assert not windows.shortcut.exists()
    assert windows.run("wine", "reg", "query", ENTRY) == 1
    assert (windows.games / "tablee.sqlite").read_bytes() == games


@pytest.mark.parametrize("user", ["Łucja Wałęsa"])
def test_the_zip_runs_from_any_folder(windows):
    with zipfile.ZipFile(built("*-windows.zip")) as archive:
        archive.extractall(folder := windows.user / "Mes jeux")
    icon = (*START, "/unix", folder / "Tablee/Tablee.exe")
    with windows.using(*icon) as (laptop, devices):
        play_at_the_bank(laptop, devices)
        print_deeds(laptop)
        score_a_photo(devices, "HEIF")
        assert windows.double_click(*icon) == devices.server.owner_link
    # With no screen, the notice about the firewall closes by itself.
    assert (folder / "Tablee/python/firewall-explained").exists()
    windows.assert_tidy()
