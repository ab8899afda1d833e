from __future__ import annotations

import json
import os
import weakref
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Sequence, Tuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._boards import as_boards, count_of, pointer
from ._library import BadInput, c_text, call, library, make, take, to_json

RESULTS = 6
Layers = Tuple[Sequence[ArrayLike], Sequence[ArrayLike]]  # the weights, and the biases


def join_biases(weights: Sequence[ArrayLike], biases: Sequence[ArrayLike]) -> list[NDArray[Any]]:
    if len(weights) != len(biases) or len(weights) < 2:
        raise BadInput("a net needs weights and biases for a hidden layer and for its outputs")
    return [
        np.concatenate([np.asarray(matrix), np.expand_dims(row, -2)], -2)
        for matrix, row in zip(weights, biases)
    ]


class Net:
    """A net: "default", "fast", a weight file's path, or its bytes. Engines may share one."""

    def __init__(self, weights: str | os.PathLike[str] | bytes = "default") -> None:
        self._weights = weights
        if isinstance(weights, bytes):
            self._handle = make(library.shesh_net_read, weights, c_size_t(len(weights)))
        else:
            self._handle = make(library.shesh_net_open, c_text(os.fsdecode(weights)))
        weakref.finalize(self, library.shesh_net_close, self._handle).atexit = False

    def __repr__(self) -> str:
        source = self._weights
        return f"Net({len(source)} bytes)" if isinstance(source, bytes) else f"Net({source!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Net, (self._weights,)

    def inputs(self, boards: ArrayLike) -> NDArray[np.float32]:
        """What the net is given for each board: its checker inputs, and then any dense features.

        Its outputs are for the side that has just played, which is a board's second.
        """
        given = as_boards(boards)
        inputs = np.empty(
            (*given.shape[:-2], library.shesh_net_input_count(self._handle)), np.float32
        )
        call(
            library.shesh_net_inputs, self._handle, pointer(given), count_of(given), pointer(inputs)
        )
        return inputs

    @classmethod
    def from_layers(
        cls,
        weights: Sequence[ArrayLike],
        biases: Sequence[ArrayLike],
        *,
        encoding: str = "thermometer",
        gated: bool = False,
        residual: bool = False,
        patterns: ArrayLike | None = None,
        stakes: Layers | None = None,
        pruner: Layers | None = None,
        triple: str = "standard",
    ) -> Net:
        """A net that was trained elsewhere on our inputs. The manual says what it computes.

        Each layer's weights have the shape (inputs, outputs), with any phases before that.
        `stakes` and `pruner` are the weights and the biases of those two small nets.
        """
        layers = join_biases(weights, biases)
        stakes_layers = [] if stakes is None else join_biases(*stakes)
        pruner_layers = [] if pruner is None else join_biases(*pruner)
        shape = {
            "hidden": [layer.shape[-1] for layer in layers[:-1]],
            "encoding": encoding,
            "gated": gated,
            "residual": residual,
            "features": layers[1].shape[-2] - 1 > layers[0].shape[-1] // (1 + gated),
            "cube": layers[-1].shape[-1] > RESULTS,
            "phases": layers[1].ndim == 3,
            "patterns": patterns is not None,
            "score": stakes is not None,
            "pruner": pruner_layers[0].shape[-1] if pruner_layers else 0,
            "triple": triple,
        }
        tables = [] if patterns is None else [np.asarray(patterns)]
        parts = *layers, *tables, *stakes_layers, *pruner_layers
        flat = np.concatenate([part.ravel() for part in parts]).astype(np.float32)
        file, size = c_void_p(), c_size_t()
        call(
            library.shesh_net_import,
            to_json(shape),
            pointer(flat),
            c_size_t(flat.size),
            byref(file),
            byref(size),
        )
        return cls(take(file, size.value))

    @classmethod
    def from_export(cls, folder: str | os.PathLike[str]) -> Net:
        """From the files of `shesh-bench export`, changed or not."""
        notes = json.loads(Path(folder, "net.json").read_text())

        def load(name: str) -> Any:
            if Path(folder, f"{name}_phase0.npy").exists():
                return np.stack([load(f"{name}_phase{i}") for i in range(notes["phases"])])
            return np.load(Path(folder, f"{name}.npy"))

        def layers(kind: str) -> list[Any]:
            found = [load(f"{kind}{i}") for i in range(notes["layers"])]
            for outputs in "cube", "heads", "traits":
                if any(Path(folder).glob(f"{kind}_{outputs}*.npy")):
                    found[-1] = np.concatenate([found[-1], load(f"{kind}_{outputs}")], -1)
            return found

        def small_net(name: str) -> Layers | None:
            numbers = range(len([*Path(folder).glob(f"weights_{name}[0-9].npy")]))
            weights = [load(f"weights_{name}{i}") for i in numbers]
            return (weights, [load(f"biases_{name}{i}") for i in numbers]) if weights else None

        has_patterns = Path(folder, "weights_patterns.npy").exists()
        return cls.from_layers(
            layers("weights"),
            layers("biases"),
            encoding=notes["encoding"],
            gated=notes["gated"],
            residual=notes.get("residual", False),
            patterns=np.vstack([load("weights_patterns"), load("biases_patterns")])
            if has_patterns
            else None,
            stakes=small_net("stakes"),
            pruner=small_net("pruner"),
            triple=notes.get("triple", "standard"),
        )

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Writes an imported net as a weight file, for `--weights` and the arena."""
        if not isinstance(self._weights, bytes):
            raise BadInput(f"this net is already in {self._weights}")
        with open(path, "wb" if overwrite else "xb") as file:
            file.write(self._weights)
