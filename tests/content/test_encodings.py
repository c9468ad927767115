"""Unicode is read exactly, and anything else is never read silently."""

import warnings
from random import Random

import pytest

from defilade.content.checking import check
from defilade.content.files import File
from defilade.content.loading import load_content
from defilade.content.problems import ContentWarning
from defilade.errors import DefiladeError

NAMES = ["Đặc công", "Автомат", "é", "李", "ไทย", "김", "“x”", "😀", "½°±", "Nguyễn Văn Hùng", "…—"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_exactly_however_short_or_odd(tmp_path, encoding):
    dice, path = Random(1), tmp_path / "a.toml"
    for _ in range(150):
        text = dice.choice(['a="{}"', "# {}\nb = 1\n"]).format("".join(dice.choices(NAMES, k=dice.randint(0, 4))))
        path.write_bytes(text.encode(encoding))
        with warnings.catch_warnings(action="error"):
            assert File.at(path).text(1000) == text


def mod(folder, raw):
    (folder / "mod.toml").write_text('name = "A"\nversion = "1"\nformat = 1\n')
    (folder / "guns.toml").write_bytes(raw)
    return folder


@pytest.mark.parametrize(
    "raw",
    [
        '[weapons.m16]\nname = "công"\n'.encode() + b"# it\x92s pasted\n",
        '[weapons.m16]\nname = "Автомат"\n'.encode("cp1251"),
    ],
    ids=["pasted apostrophe", "cyrillic"],
)
def test_a_file_that_is_not_unicode_gets_a_warning(tmp_path, raw):
    [problem] = check(mod(tmp_path, raw)).warnings
    assert problem.file.endswith("guns.toml") and "Save it as UTF-8" in problem.message
    with pytest.warns(ContentWarning, match=r"guns\.toml.*Save it as UTF-8"):
        load_content([tmp_path])


@pytest.mark.parametrize("spare", [b"", b" "])
def test_a_file_that_cannot_be_read_is_an_error(tmp_path, spare):
    with pytest.raises(DefiladeError, match=r"guns\.toml.*Save it as UTF-8"):
        load_content([mod(tmp_path, "# Đ".encode() + b" it\x92s\n" + spare)])
