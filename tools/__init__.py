"""Scripts that make the shipped tables. Run each as ``python -m tools.NAME``."""
