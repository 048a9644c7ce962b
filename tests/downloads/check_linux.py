"""The Linux download in `dist`. pytest runs this file only when it is named."""

import shlex
from configparser import ConfigParser

from tests.downloads.computer import Computer, built, play_at_the_bank, print_deeds, score_a_photo

LOADED = "import weasyprint; print(open('/proc/self/maps').read(), file=open('loaded', 'w'))"


def test_the_archive_runs_from_any_folder_and_from_the_menu(tmp_path, chromium):
    linux = Computer(tmp_path, chromium)
    linux.variables["BROWSER"] = "xdg-open"
    (folder := tmp_path / "Les jeux d'Hélène").mkdir()
    assert linux.run("tar", "-xf", built("*-linux.tar.gz"), "-C", folder) == 0
    program = folder / "Tablee"

    assert linux.run(program / "python/bin/python3", "-c", LOADED) == 0
    pango = [line for line in (tmp_path / "loaded").read_text().splitlines() if "libpango" in line]
    assert {str(program) in line for line in pango} == {True}

    assert linux.run(program / "add-to-menu") == 0
    file = tmp_path / ".local/share/applications/tablee.desktop"
    assert linux.run("desktop-file-validate", file) == 0
    (entries := ConfigParser()).read(file)
    entry = entries["Desktop Entry"]
    with linux.using("env", "-C", entry["Path"], *shlex.split(entry["Exec"])) as (laptop, devices):
        play_at_the_bank(laptop, devices)
        print_deeds(laptop)
        score_a_photo(devices, "HEIF")
        assert linux.double_click(program / "tablee") == devices.server.owner_link
