"""`tablee print`."""

import pytest
from click.testing import CliRunner

from tablee_server.cli import main
from tests.support.pdf import Printed


def tablee_print(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)])


def test_it_counts_the_sheets_then_writes_them(tmp_path):
    file = tmp_path / "new" / "lost.pdf"
    result = tablee_print(
        "al-masjid", "-o", file, "--part", "cards", "--cards", "15-16", "--paper", "letter"
    )
    assert result.exit_code == 0
    assert result.stdout.index("3 sheets in all") < result.stdout.index("Wrote")
    fronts = Printed(file.read_bytes()).pages[::2]
    assert [[card.number for card in page.cards] for page in fronts] == [[15, 16], [15], [15]]
    assert fronts[0].size == pytest.approx((215.9, 279.4))


def test_a_dry_run_lists_the_parts_and_writes_nothing(tmp_path):
    result = tablee_print("monovide", "--dry-run", "-o", tmp_path / "game.pdf")
    assert "60 aurei, 120 sestertii (optional when Tablée is the bank)" in result.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--part", "dice"], "no part “dice”. It has: guide, calibration, rules, board"),
        (["--cards", "77"], "card number 77"),
        (["--part", "pawns", "--cards", "1"], "card number 1"),
        (["--cards", "9-3"], "“9-3” is not a card number"),
        (["--offset-x", "nan"], "from −5 to 5 mm"),
        (["--sets", "0"], "from 1 to 26"),
        (["--sets", "3", "--mark", "Y"], "stop at Z"),
        (["--mark", "é"], "not “é”"),
        (["--paper", "a3"], "'a3' is not one of"),
    ],
)
def test_bad_options_are_named(tmp_path, arguments, cause):
    result = tablee_print("monovide", "-o", tmp_path / "game.pdf", *arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").touch()
    result = tablee_print("monovide", "--part", "domus", "-o", tmp_path / "taken" / "game.pdf")
    assert result.exit_code == 1
    assert "cannot write" in result.stderr


def test_printing_leaves_no_temporary_file_where_weasyprint_cannot_tidy_up(tmp_path, monkeypatch):
    (systems := tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(systems))
    monkeypatch.setattr("weasyprint.text.fonts.rmtree", lambda *_, **__: None)  # As on Windows.
    result = tablee_print("al-masjid", "--part", "calibration", "-o", tmp_path / "out.pdf")
    assert (result.exit_code, list(systems.iterdir())) == (0, [])
