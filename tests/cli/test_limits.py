from support import BUILD, Case, ROOT, run


class Limits(Case):
    def test_input_past_each_limit_is_refused_in_little_memory(self):
        table = run("env", f"SHESH_BUILD={BUILD}", ROOT / "scripts" / "limits", "refusals").stdout
        self.assertIn("SGF nesting", table)
