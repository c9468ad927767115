import shutil
from pathlib import Path

import psutil

from defilade import folders
from defilade.content.mods.packages import open_mod


def test_a_zipped_mod_is_not_held_open_which_would_lock_it_on_windows(tmp_path):
    packed = Path(shutil.make_archive(tmp_path / "modern", "zip", folders.assets() / "modern")).resolve()
    mod = open_mod(packed)
    assert all(file.read(10**6) for file in mod.data_files())
    assert packed not in [Path(file.path) for file in psutil.Process().open_files()]
