"""Scripts for developers. Run each but run.py from the checkout as a module: python -m tools.benchmarks.speed"""
