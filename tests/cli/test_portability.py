"""What keeps the code fit for other systems. tests/windows runs it on one."""
import unittest

from support import ROOT, Case, run

ACTIONLINT = ROOT / "build/tools/bin/actionlint"


class Portability(Case):
    def layers_of(self, name, code):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code)
        return ROOT / "scripts/layers", self.folder

    def test_what_differs_between_systems_belongs_in_base_os(self):
        for code, word in [
            ('char *found = strcasestr(text, "/*");', "strcasestr"),
            ("char path[PATH_MAX];", "PATH_MAX"),
            ("#ifdef _WIN32", "_WIN32"),
            ("#include <regex.h>", "regex.h"),
        ]:
            self.refused(word, *self.layers_of("engine/a.c", code), status=1)
            self.layers_of("base/os/a.c", code)
            run(*self.layers_of("engine/a.c", f"/* {word} */ puts(\"{word}\");"))

    @unittest.skipUnless(ACTIONLINT.exists(), "actionlint comes from conda-forge")
    def test_the_release_workflow(self):
        run(ACTIONLINT, ROOT / ".github/workflows/release.yml")
