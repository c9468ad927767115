"""The campaign's screens. Its rules are in `defilade.campaign`."""
