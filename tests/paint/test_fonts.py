import json

import pygame
import pytest

from defilade.cli import checks
from defilade.paint import fonts
from defilade.ui.draw.theme import TEXT, lettering, width_of


@pytest.fixture
def no_system_fonts(monkeypatch, tmp_path):
    (damaged := tmp_path / "damaged.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(fonts, "system_files", lambda _: [damaged, tmp_path / "gone.ttf"])
    monkeypatch.setattr(fonts, "_files", {})


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("letters", ["安富村", "한국군", "ไทย"])
def test_letters_of_other_scripts_are_not_all_one_box(letters, bold):
    if letters == "ไทย" and not {"loma", "tahoma", "thonburi", "notosansthai"} & set(pygame.font.get_fonts()):
        pytest.skip("needs a Thai font")
    pictures = [lettering(f"Ấp {letter}", 20, TEXT, bold) for letter in letters]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 3
    assert pictures[0].width == width_of(f"Ấp {letters[0]}", 20, bold)


@pytest.mark.usefixtures("no_system_fonts")
def test_check_names_the_letters_that_no_font_has_and_their_line(tmp_path, capsys):
    (tmp_path / "mod.toml").write_text('name = "names"\nversion = "1"\nformat = 1\n')
    (tmp_path / "names.toml").write_text('[weapons.ak47]\nname = "56式 Автомат Đặc 한국군 ไทย"\n', "utf-8")
    checks.check(str(tmp_path), None, None, as_json=True)
    (warning,) = (each for each in json.loads(capsys.readouterr().out)["warnings"] if "font" in each["message"])
    assert '"ไทย"' in warning["message"]
    assert warning["line"] == 2
