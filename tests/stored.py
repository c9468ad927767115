"""Whether what was stored is all still there."""


def lost(stored, today, path=""):
    """The places where `today` lacks or changes something stored. It may have more keys, and longer lists."""
    if isinstance(stored, dict) and isinstance(today, dict):
        parts = [(key, value, key in today) for key, value in stored.items()]
    elif isinstance(stored, list) and isinstance(today, list):
        parts = [(index, value, index < len(today)) for index, value in enumerate(stored)]
    else:
        return [] if stored == today else [f"{path}: {stored!r} is now {today!r}"]
    return [
        place
        for key, value, kept in parts
        for place in (lost(value, today[key], f"{path}/{key}") if kept else [f"{path}/{key} is gone"])
    ]
