"""Using shesh from outside the checkout, in each way that the manual offers."""
import os
import platform
import re
import shlex
import shutil
import subprocess
import unittest

from support import BUILD, Case, ROOT, ask, only_in_full, run, started

BEST = "8/5 6/5 (equity +0.2"
EXAMPLE = ROOT / "bindings/examples/best_play.c"


class Installing(Case):
    def build_project(self, finding, target, *options):
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.18)\nproject(user C)\n{finding}\n"
            f"add_executable(user {EXAMPLE})\ntarget_link_libraries(user {target})\n"
        )
        run("cmake", "-S", self.folder, "-B", self.folder / "build", *options)
        run("cmake", "--build", self.folder / "build", "--parallel", os.cpu_count())
        self.assertIn(BEST, run(self.folder / "build/user").stdout)

    def test_the_deb_holds_all_that_users_and_programmers_need(self):
        run("cpack", "-B", self.folder / "package", cwd=BUILD)
        (package,) = (self.folder / "package").glob("*.deb")
        self.assertRegex(
            run("dpkg-deb", "--field", package, "Depends").stdout, "libmicrohttpd.*libopenblas"
        )
        run("dpkg-deb", "--extract", package, self.folder)
        prefix = self.folder / "usr"
        notice = (prefix / "share/doc/shesh/NOTICE").read_text()
        table = (ROOT / "eval/cube/met_kazaross.c").read_text()
        terms = re.findall(r"(?m)^ \*   (.*)", table)
        self.assertIn("Copyright (C) 2011 Neil Kazaross", terms)
        self.assertEqual([line for line in terms if line not in notice], [])
        (library,) = prefix.glob("**/libshesh.so.0")
        env = {
            **os.environ,
            "LD_LIBRARY_PATH": library.parent,
            "PKG_CONFIG_PATH": library.parent / "pkgconfig",
        }

        run(prefix / "bin/shesh-train", "--out", "run", "--games", 30, cwd=self.folder)
        arena = "arena shesh run/latest.net --plies 0 --games 4".split()
        duel = run(prefix / "bin/shesh", *arena, cwd=self.folder)
        self.assertIn("4 money games", duel.stdout)
        self.assertIn(".SH ROLLOUT", (prefix / "share/man/man1/shesh.1").read_text())
        completing = (
            f". {prefix}/share/bash-completion/completions/shesh; COMP_WORDS=(shesh move); "
            'COMP_CWORD=2; _shesh shesh --pli move; echo "${COMPREPLY[@]}"'
        )
        self.assertEqual(run("bash", "-c", completing).stdout, "--plies\n")

        for file, options in (library, "-D"), (library.with_name("libshesh.a"), "-g"):
            names = re.findall(r" [A-Z] (\S+)", run("nm", options, "--defined-only", file).stdout)
            self.assertEqual([name for name in names if not name.startswith("shesh_")], [])
        flags = run("pkg-config", "--cflags", "--libs", "shesh", env=env).stdout.split()
        for language in "c", "c++":
            compiler = f"g++ -x {language} -Wall -Werror".split()
            run(*compiler, EXAMPLE, *flags, "-o", self.folder / "example")
            self.assertIn(BEST, run(self.folder / "example", env=env).stdout)
        self.assertIn(BEST, run(ROOT / "bindings/examples/best_play.py", env=env).stdout)
        for target in "shesh::shesh", "shesh::static":
            self.build_project(
                "find_package(shesh REQUIRED)", target, f"-DCMAKE_PREFIX_PATH={prefix}"
            )

    @only_in_full
    def test_fetch_content_embeds_it_without_blas_and_under_link_time_optimisation(self):
        commit = run("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
        self.build_project(
            f"include(FetchContent)\nFetchContent_Declare(shesh GIT_REPOSITORY file://{ROOT} "
            f"GIT_TAG {commit})\nFetchContent_MakeAvailable(shesh)",
            "shesh::static",
            "-DSHESH_BLAS=OFF",
            "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
        )
        self.assertNotIn("blas", run("ldd", self.folder / "build/user").stdout)

    @unittest.skipUnless(
        platform.machine() == "x86_64" and shutil.which("qemu-x86_64"), "needs qemu"
    )
    def test_a_processor_without_avx2_gives_the_same_answers(self):
        questions = "start 43\nstart 66\nbar:1 13:5 8:4 6:5 / 24:1 13:4 9:2 6:5 4:3 52\n"
        command = [BUILD / "shesh", "move", "-", "--plies", 1]
        old = run("qemu-x86_64", "-cpu", "qemu64", *command, stdin=questions)
        self.assertEqual(old.stdout, run(*command, stdin=questions).stdout)


class Readme(Case):
    def test_every_command_runs_in_a_fresh_clone(self):
        clone = self.folder / "clone"
        run("git", "clone", f"file://{ROOT}", clone)
        ask(
            "arena", "shesh", "heuristic", "--plies", 0, "--match", 3, "--games", 1, "--save", clone
        )
        (clone / "match-000001.mat").rename(clone / "match.mat")
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        commands = [line.split("#")[0].strip() for block in blocks for line in block.splitlines()]
        self.assertGreater(len(commands), 5)
        for command in commands:
            if command == "scripts/test":
                self.assertIn(command, (ROOT / ".ci/run").read_text().splitlines())
            elif " serve" in command:
                with started(*shlex.split(command), "--port", 0, cwd=clone) as server:
                    self.assertIn("http://127.0.0.1:", server.stdout.readline())
            else:
                brief = re.sub(
                    r"--games \d+", "--games 4", command.replace("--time 10m", "--time 1s")
                )
                subprocess.run(
                    brief, shell=True, cwd=clone, input=b"", check=True, stdout=subprocess.DEVNULL
                )
