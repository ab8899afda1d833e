"""This build's library, through ctypes and as the Python package."""
import ctypes
import importlib
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from support import BUILD, ROOT, run

HOME = tempfile.TemporaryDirectory(prefix="shesh-python-")
shutil.copytree(ROOT / "bindings/python/shesh", Path(HOME.name, "shesh"))
shutil.copy(BUILD / "libshesh.so", Path(HOME.name, "shesh"))
sys.path.insert(0, HOME.name)
shesh = importlib.import_module("shesh")


def python(*arguments, **options):
    return run(
        sys.executable, *arguments, env={**os.environ, "PYTHONPATH": HOME.name}, **options
    ).stdout


class Library:
    def __init__(self, weights="default", **settings):
        self.c = ctypes.CDLL(str(BUILD / "libshesh.so.0"))
        self.error = ctypes.create_string_buffer(1024)
        self.net, self.engine = ctypes.c_void_p(), ctypes.c_void_p()
        self.call("net_open", weights.encode(), ctypes.byref(self.net))
        self.call("engine_create", self.net, 2, ctypes.byref(self.engine))
        for name, value in settings.items():
            self.call("engine_set", self.engine, name.encode(), str(value).encode())

    def call(self, name, *arguments):
        if getattr(self.c, f"shesh_{name}")(*arguments, self.error):
            raise ValueError(self.error.raw[4:].split(b"\0")[0].decode())

    def ask(self, request, keys, file=None):
        answer = ctypes.c_char_p()
        size = ctypes.c_size_t(len(file or b""))
        text = json.dumps(keys).encode()
        self.call("ask", self.engine, request.encode(), text, file, size, ctypes.byref(answer))
        return json.loads(answer.value)
