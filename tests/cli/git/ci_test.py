"""The scripts of the action and of the CI guide, on checkouts like those of the services."""
import json
import os
import subprocess
import sys
from pathlib import Path

from repositories import BUILD, COMMAND, RepositoryTest

# The first Python on the PATH may not be the one that Debian's python3-yaml serves.
sys.path.append("/usr/lib/python3/dist-packages")
import yaml  # noqa: E402

ROOT = Path(__file__).resolve().parents[3]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def workflow_steps(name, job):
    return yaml.safe_load((ROOT / f"docs/ci/github-{name}.yml").read_text())["jobs"][job]["steps"]


class PullRequest(RepositoryTest):
    """It adds 20%. Since it forked, main has doubled the cost in another file."""

    def setUp(self):
        super().setUp()
        build = "echo $(($(cat cost) * $(cat factor))) > built"
        self.fork_point = self.repository.commit(
            {"factor": 1, "build.sh": build, "benchjudge.toml": 'threshold = "10%"'})
        self.repository.git("checkout", "-b", "topic")
        self.repository.commit({"cost": 120, "benchjudge.toml": 'threshold = "50%"'})
        self.repository.git("checkout", "main")
        self.target = self.repository.commit({"factor": 2})
        self.use(self.repository.clone(self.home / "runner"))
        self.repository.git("checkout", "--detach")
        self.repository.git("merge", "--no-edit", "origin/topic")

    def run_script(self, script, status, **variables):
        path = f"{Path(self.program('benchjudge')).parent}:{os.environ['PATH']}"
        done = subprocess.run(["bash", "-e", "-c", script], cwd=self.directory, check=False,
                              env={**os.environ, "PATH": path, **variables},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr

    def run_action(self, status, **inputs):
        values = {name: each.get("default", "") for name, each in ACTION["inputs"].items()}
        values.update(build=BUILD[1], command=COMMAND[1], **inputs)
        step = next(each for each in ACTION["runs"]["steps"] if each.get("id") == "measure")
        variables = {}
        for variable, text in step["env"].items():
            for name, value in values.items():
                text = text.replace("${{ inputs.%s }}" % name, value)
            variables[variable] = text.replace("${{ runner.temp }}", str(self.home))
        return self.run_script(
            step["run"], status, GITHUB_ACTION_PATH=str(ROOT), GITHUB_BASE_REF="main",
            GITHUB_OUTPUT=str(self.home / "output"), GITHUB_STEP_SUMMARY=str(self.home / "summary"),
            **variables)

    def test_the_action_judges_the_change_alone_by_the_bases_settings(self):
        self.run_action(1, options="--title 'A $(title)'\n--budget 30s\n")
        summary = "\n".join(self.log("summary"))
        for part in ("+20.0%", self.target, "$(title"):
            self.assertIn(part, summary)
        results = Path(self.log("output")[0].removeprefix("results="))
        self.assertLessEqual({"baseline.json", "candidate.json", "report.html", "report.md"},
                             set(os.listdir(results)))
        self.run_action(0, options="--config benchjudge.toml")

    def test_the_bases_settings_count_where_its_branch_is_only_on_the_remote(self):
        self.repository.git("branch", "--delete", "main")
        self.run_action(1, against="main")
        self.assertIn("Threshold: 10%", "\n".join(self.log("summary")))

    def test_the_action_says_how_to_mend_a_shallow_checkout(self):
        self.use(self.repository.clone(self.home / "shallow", "--depth", "1"))
        self.assertIn("git fetch --unshallow", self.run_action(2))
        self.assertEqual(self.log("output"), [])

    def test_the_gitlab_job_takes_the_commit_that_the_tree_was_built_on(self):
        script = "\n".join(yaml.safe_load((ROOT / "docs/ci/gitlab-ci.yml").read_text())
                           ["benchmarks"]["script"])
        # Later flags win, so these replace the example's build and benchmarks.
        script = script.replace("--harness google-benchmark", "").strip()
        script += f" --build '{BUILD[1]}' --command '{COMMAND[1]}' --output json=report.json"
        for tested, target in (("HEAD", self.target), ("origin/topic", "")):
            self.repository.git("checkout", "--detach", tested)
            self.run_script(script, 1, CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target,
                            CI_MERGE_REQUEST_DIFF_BASE_SHA=self.fork_point)
            report = json.loads((self.directory / "report.json").read_text())
            self.assertEqual(report["summary"]["baseline_label"], target or self.fork_point)
            self.assertAlmostEqual(report["benchmarks"][0]["change"], 0.2)

    def test_the_shards_are_judged_together(self):
        options = workflow_steps("shards", "measure")[-1]["with"]["options"]
        for shard in range(2):
            self.run_action(0, options=options.replace("${{ matrix.filter }}", "work"),
                            artifact=f"shard-{shard}")
        (self.home / "benchjudge-results").rename(self.directory / "shards")
        self.run_script(workflow_steps("shards", "judge")[-1]["run"], 1,
                        GITHUB_STEP_SUMMARY=str(self.home / "judged"))
        self.assertIn("+20.0%", "".join(self.log("judged")))

    def test_the_history_job_finds_a_step_and_judges_a_pull_request(self):
        steps = {each.get("name"): each.get("run") for each in workflow_steps("history", "measure")}
        look = steps["Look for changes, once there is enough history"]
        summary = {"GITHUB_STEP_SUMMARY": str(self.home / "summary")}

        def measure(cost):
            self.repository.write(
                {"new.json": json.dumps([{"name": "work", "unit": "ms", "value": cost}])})

        commits = [f"{i:02}" + "ab" * 19 for i in range(20)]
        for i, commit in enumerate(commits):
            measure((100 if i < 10 else 150) + 7 * i % 20 / 10)
            self.run_script(steps["Add the result"], 0, GITHUB_SHA=commit)
            if i in (0, 19):
                self.run_script(look, 0, **summary)
        self.assertIn(commits[10][:7], "".join(self.log("summary")))
        self.assertTrue((self.directory / "trend.html").exists())
        for cost, status in ((151, 0), (300, 1)):
            measure(cost)
            self.run_script(steps["Compare with the history"], status)
