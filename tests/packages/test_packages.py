"""The wheel, the npm package and the static site, from outside the checkout."""
import json
import re
import shutil
import sys
import zipfile

from support import ROOT, Case, ask_lines, blocks_in, run

TOOLS = ROOT / "build/tools/bin"  # from conda-forge, where scripts/setup found micromamba
WEB = ROOT / "build-web"
BROWSER = ROOT / "tests/browser"
NOTICE = (ROOT / "NOTICE").read_text()


class Packages(Case):
    @classmethod
    def setUpClass(cls):
        run(ROOT / "scripts/build-web", timeout=1200)
        lines = run("shesh-bench", "positions", "--count", 500, "--plies", 0, "--seed", 1).stdout
        cls.positions = [
            "{position} {dice[0]}{dice[1]}".format(**json.loads(line))
            for line in lines.splitlines()
        ]
        cls.answers = ask_lines("move", cls.positions)

    def test_the_wheel(self):
        builder = [sys.executable, "-m", "pip", "wheel"]
        if TOOLS.is_dir():
            builder = [TOOLS / "python", "-m", "pip", "wheel", "--no-build-isolation"]
        run(*builder, "--no-deps", "-w", self.folder, ROOT, timeout=1200)
        (wheel,) = self.folder.glob("shesh-*.whl")
        with zipfile.ZipFile(wheel) as archive:
            self.assertIn("shesh/py.typed", archive.namelist())
            (notice,) = (name for name in archive.namelist() if name.endswith("/NOTICE"))
            self.assertEqual(archive.read(notice).decode(), NOTICE)
        run(
            sys.executable, "-m", "venv", "--system-site-packages", self.folder / "env"
        )  # for NumPy
        run(self.folder / "env/bin/pip", "install", "--no-index", wheel)
        self.assertNotIn("blas", run("ldd", *self.folder.glob("env/**/libshesh.so")).stdout)
        code = (
            "import json, shesh, sys; engine = shesh.Engine();"
            "print(json.dumps([engine.move(text).json for text in json.load(sys.stdin)]))"
        )
        done = run(
            self.folder / "env/bin/python",
            "-I",
            "-c",
            code,
            stdin=json.dumps(self.positions),
            cwd=self.folder,
        )
        self.assertEqual(json.loads(done.stdout), self.answers)

    def test_the_npm_package(self):
        def node(code, **options):
            (self.folder / "main.mjs").write_text(code)
            return run("node", "main.mjs", cwd=self.folder, **options).stdout

        (self.folder / "package.json").write_text("{}")
        run("npm", "install", "--offline", "--install-links", WEB / "package", cwd=self.folder)
        self.assertEqual((self.folder / "node_modules/shesh/NOTICE").read_text(), NOTICE)
        answers = node(
            f"""import {{ createEngine }} from "shesh";
            const engine = await createEngine();
            for (const position of {json.dumps(self.positions)})
              console.log(JSON.stringify(await engine.move(position)));"""
        )
        best = [json.loads(line)["plays"][0] for line in answers.splitlines()]
        for found, expected in zip(best, self.answers, strict=True):
            self.assertEqual(found["play"], expected["plays"][0]["play"])
            self.assertAlmostEqual(found["equity"], expected["plays"][0]["equity"], 4)

        ((example, printed),) = blocks_in("web.md", "js")
        self.assertEqual(node(example).splitlines(), printed)
        checker = BROWSER / "node_modules/.bin/tsc", *"--strict --noEmit --module nodenext".split()
        (self.folder / "typed.mts").write_text(example)
        run(*checker, "typed.mts", cwd=self.folder)
        (self.folder / "typed.mts").write_text(example.replace("cube.action", "cube.acton"))
        run(*checker, "typed.mts", cwd=self.folder, status=2)

    def test_the_site_in_chromium_and_firefox(self):
        browsers = shutil.which("chromium"), shutil.which("firefox-esr")
        run("node", BROWSER / "site.test.js", WEB / "site", *browsers, self.folder)

    def test_the_site_on_awkward_hosts(self):
        run("node", BROWSER / "hosts.test.js", WEB / "site", shutil.which("chromium"), self.folder)

    def test_the_site_carries_the_notice(self):
        self.assertIn("Neil Kazaross", NOTICE)
        self.assertEqual((WEB / "site/engine/NOTICE.txt").read_text(), NOTICE)

    def test_the_views_of_memory_are_exported_by_name(self):
        """Emscripten 4.0.7 and later export none unasked, though Debian's older one does."""
        used, exported = (
            set(re.findall(r"\bHEAP\w+", (ROOT / "bindings/js" / name).read_text()))
            for name in ("library.js", "CMakeLists.txt")
        )
        self.assertTrue(used)
        self.assertEqual(used, exported)

    def test_the_workflow(self):
        if not TOOLS.is_dir():
            self.skipTest("actionlint comes from conda-forge")
        run(TOOLS / "actionlint", ROOT / ".github/workflows/pages.yml")
