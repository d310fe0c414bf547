"""Makes most of the Python package from the C headers."""
