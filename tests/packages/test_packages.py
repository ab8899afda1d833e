"""The wheel, the npm package and the static site, from outside the checkout."""
import json
import re
import shutil
import sys
import zipfile

from support import FIXTURES, ROOT, Case, ask, ask_lines, blocks_in, run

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

    def install_npm_package(self):
        """Returns a function that runs a module beside it, and gives what that printed."""

        def node(code):
            (self.folder / "main.mjs").write_text(code)
            return run("node", "main.mjs", cwd=self.folder).stdout

        (self.folder / "package.json").write_text("{}")
        run("npm", "install", "--offline", "--install-links", WEB / "package", cwd=self.folder)
        return node

    def in_javascript(self, body):
        """What an async function returns, given `engine` at 0 plies."""
        code = f"""import {{ createEngine }} from "shesh";
            const engine = await createEngine({{ plies: 0 }});
            console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
        return json.loads(self.install_npm_package()(code))

    def test_the_npm_package(self):
        node = self.install_npm_package()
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

    def test_javascript_asks_again_about_an_id_without_a_cube(self):
        first, again, bare, unlimited = self.in_javascript(
            """const first = await engine.move("start", "31", { cubeless: true });
            return [first, await engine.move(first.xgid, { cubeless: first.cubeless }),
              await engine.move(first.xgid), await engine.move("start", "31", { maxCube: 0 })];"""
        )
        self.assertTrue(first["xgid"].endswith(":0"))
        self.assertIs(first["cubeless"], True)
        self.assertEqual(again, first)
        self.assertRegex(bare["warnings"][0], "ambiguous.*cubeless")
        self.assertEqual(bare["plays"], unlimited["plays"])
        self.assertNotEqual(bare["plays"], first["plays"])

    def test_javascript_is_random_without_a_seed_and_repeats_with_one(self):
        body = """const plays = async (seed) => {
              const chosen = new Set();
              const hard = "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:0:0:0:0:10";
              for (let i = 0; i < 24; i++) {
                const answer = await engine.move(hard, "22", { level: "beginner", seed });
                chosen.add(answer.plays[0].play);
              }
              return chosen.size;
            };
            const roll = (seed) => engine.rollout("start", { trials: 1, truncate: 2, seed });
            const rollout = await roll();
            return { unseeded: await plays(), seeded: await plays(7), rollout,
              repeated: await roll(rollout.seed), game: await engine.game({ action: "new" }) };"""
        first, second = self.in_javascript(body), self.in_javascript(body)
        self.assertGreater(first["unseeded"], 1)
        self.assertEqual(first["seeded"], 1)
        self.assertEqual(first["repeated"], first["rollout"])
        for request in "rollout", "game":
            self.assertNotEqual(first[request]["seed"], second[request]["seed"])

    def test_javascript_takes_a_board_array_as_a_position(self):
        answers = self.in_javascript(
            """const { board } = await engine.show("13:2 6:3 / 8:2 5:1");
            const typed = board.map((row) => Uint8Array.from(row));
            return [await engine.move(board, "31"), await engine.move(typed, [3, 1])];"""
        )
        self.assertEqual(answers, 2 * [ask("move", "13:2 6:3 / 8:2 5:1", "31", "--plies", 0)])

    def test_an_analysis_in_shares_is_the_whole_one_even_if_a_share_is_lost(self):
        record = json.dumps((FIXTURES / "version-1/saved.mat").read_text())
        whole, joined, mended, given, of_no_match = self.in_javascript(
            f"""const match = new Blob([{record}]), options = {{ plies: 1 }}, shares = [];
            for (const share of [2, 0, 1])
              shares.push(await engine.analyzeShare(match, options, share, 3));
            const join = (some, keys) => engine.analyzeFromShares(match, keys, new Blob(some));
            return [await engine.analyze(match, options), await join(shares, options),
              await join(shares.slice(1), options), await join(shares, {{ plies: 0 }}),
              (await engine.analyzeShare(new Blob(["Buy milk"]), {{}}, 0, 3)).length];"""
        )
        self.assertEqual([joined, mended, of_no_match], [whole, whole, 0])
        self.assertEqual(given["players"], whole["players"])  # so nothing was judged again

    def test_javascript_honours_or_refuses_an_option(self):
        honoured, *refusals = self.in_javascript(
            """const refusal = (asked) => asked.then(() => ["answered", ""],
              (error) => [error.kind, error.message]);
            const { record } = await engine.game({ action: "new", match: 3 });
            return [await engine.move("start", "62", { plies: 1, top: 2, maxCube: 8, away: "2-4" }),
              await refusal(engine.cube("start", { top: 2 })),
              await refusal(engine.move("start", "31", { pliez: 1 })),
              await refusal(engine.game({ action: "look", record, match: 5 })),
              await refusal(createEngine({ cubeless: true }))];"""
        )
        expected = ask(*"move start 62 --plies 1 --top 2 --max-cube 8 --away 2-4".split())
        self.assertEqual(honoured["xgid"], expected["xgid"])
        self.assertEqual([play["plies"] for play in honoured["plays"]], [1, 1])
        for (kind, message), name in zip(refusals, ["top", "pliez", "match", "cubeless"]):
            self.assertEqual(kind, "bad input", name)
            self.assertIn(name, message)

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
