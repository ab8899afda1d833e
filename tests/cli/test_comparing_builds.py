from support import BUILD, Case, ROOT, only_in_full, run


class ComparingBuilds(Case):
    def table(self, part, scale):
        script = ROOT / "scripts/compare-builds"
        return run("env", f"SHESH_BUILD={BUILD}", script, part, BUILD, "--scale", scale).stdout

    def test_a_build_rates_the_same_as_itself_over_a_socket(self):
        self.assertRegex(self.table("ratings", 0.002), r"`--plies 2` \| 16 \|.*\| 0.000 ± 0.000 \|")

    @only_in_full
    def test_times_and_rollouts_get_a_ratio(self):
        self.assertRegex(self.table("times", 0.02), r"`--plies 2` \|.* \| \d+\.\d\d \|")
        self.assertRegex(self.table("rollouts", 0.05), r"\| plays \| 1 \| \d+\.\d\d \|")
