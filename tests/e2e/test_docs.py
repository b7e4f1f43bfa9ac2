"""The README and the manual: their commands run as written, their links lead somewhere, and the sample is real."""

import os
import re
import subprocess
from pathlib import Path

from support import ENVIRONMENT, RULEGEN, SOURCE, ProgramTest

README = SOURCE / "README.md"
PAGES = [README, *sorted(SOURCE.glob("docs/*.md"))]

# A block that installs or builds, submits to SLURM, or runs a benchmark, is no quick test.
LEFT_OUT = re.compile(r"\./dev |cmake |cpack|micromamba |module load |sbatch |slurm/study\.sh|/bench")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def shape(line):
    """Without what another compiler may change: the figures, the widths, and each rule's premises and class."""
    line = re.sub(r"\bif .* (benign|malignant) ", "if PREMISES CLASS ", line)
    return " ".join(re.sub(r"\d[\d.,]*", "N", line).split())


class DocsTest(ProgramTest):
    def run_page(self, page):
        """Runs its commands in order, in a fresh folder that looks like a built checkout."""
        checkout = self.folder / page.stem
        (checkout / "build").mkdir(parents=True)
        (checkout / "build/bin").symlink_to(Path(RULEGEN).resolve().parent)
        for name in ("configs", "tests"):
            (checkout / name).symlink_to(SOURCE / name)
        script = "".join(block for block in blocks(page, "sh") if not LEFT_OUT.search(block))
        # The README puts the program on the PATH, and the other pages count on that.
        path = {} if page == README else {"PATH": f"{checkout}/build/bin{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(
            ["bash", "-euxo", "pipefail", "-c", script],
            cwd=checkout,
            env=ENVIRONMENT | path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        return done

    def test_the_readme_runs_and_shows_what_a_run_prints(self):
        real = iter(map(shape, self.run_page(README).stdout.splitlines()))
        (sample,) = blocks(README, "text")
        for line in sample.splitlines():
            if line != "...":
                self.assertIn(shape(line), real, "not in the output, or not in this order")

    def test_the_manual_runs(self):
        commands = set()
        for page in PAGES[1:]:
            with self.subTest(page=page.name):
                commands.update(re.findall(r"(?m)^\+ rulegen (\w+)", self.run_page(page).stderr))
        self.assertEqual(commands, set(re.findall(r"(?m)^  (\w+)   ", self.rulegen("--help").stdout)) - {"rulegen"})

    def test_links_lead_to_files_and_headings(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
        for page, link in links:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            with self.subTest(page=page.name, link=link):
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors(target))
        self.assertLessEqual(set(PAGES[1:]), {SOURCE / link for page, link in links if page == README})
