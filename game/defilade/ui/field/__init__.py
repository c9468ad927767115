"""The battlefield, in layers from the ground up."""
