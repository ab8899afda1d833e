"""The Python package. test_python.py, in the folder above, has its basics."""
