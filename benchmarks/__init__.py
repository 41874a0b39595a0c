"""Benchmarks. Run each as ``python -m benchmarks.NAME``, with the ``peers`` extra installed."""
