"""Figures that only a change of behaviour may change. Moving or speeding up code must keep them."""
import zlib

from support import Case, ask

SIGNATURE = "a9c460d5"
TRAINING_CHECKSUM = "c1c938da"
SIBLINGS_CHECKSUM = "f778f3e3"
SCORE_CHECKSUM = "e3f065f0"

# Adam needs no BLAS, so every machine gets the same bits.
RECIPE = (
    "--preset classic --inputs thermometer --hidden 80,24,24 --gated --features --residual "
    "--patterns --phases --learn-cube --average-dice --explore 0.02 --sparsity 1e-5 "
    "--varied-starts 0.2 --surprise-starts 0.2 --odd-lambda 0.7 --batch 256 --games 200 --seed 1"
)

# Siblings start at 15,000 games, which the fast net has behind it. It is distilled first.
SIBLINGS = "--from fast --distil 0.3 --siblings 20"


class Pinned(Case):
    def test_the_bench_signature(self):
        speed = ask("speed", "--backend", "auto", "--time", "1ms", program="shesh-bench")
        self.assertEqual(speed["signature"], SIGNATURE)

    def checksum(self, options=""):
        ask("--out", self.folder, *f"{RECIPE} {options}".split(), program="shesh-train")
        ask("export", self.folder, "--weights", self.folder / "latest.net", program="shesh-bench")
        files = sorted(self.folder.glob("weights*.npy"))
        weights = b"".join(file.read_bytes() for file in files if "pruner" not in file.name)
        return f"{zlib.crc32(weights):08x}"

    def test_the_checksum_of_a_short_training_run(self):
        self.assertEqual(self.checksum(), TRAINING_CHECKSUM)

    def test_the_checksum_of_a_run_with_siblings(self):
        self.assertEqual(self.checksum(SIBLINGS), SIBLINGS_CHECKSUM)

    def test_the_checksum_of_a_run_that_learns_the_score(self):
        self.assertEqual(self.checksum(f"{SIBLINGS} --learn-score"), SCORE_CHECKSUM)
