"""A platoon's tour. Only `storage.py` touches a file, and only `fighting.py` a battle; the rest are pure rules."""
