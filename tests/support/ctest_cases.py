"""Tells ctest which tests there are, and runs those in Python.

ctest knows one outcome for each command. So the tests that need RULEGEN_FIXTURES get a command of their own,
NAME_fixtures, which it reports as skipped without them. Python tests that are all skipped count as skipped too.
"""

import re
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
SKIPPED = 77


def register(name: str, command: list[str], **properties: str) -> None:
    def quoted(words: list[str]) -> str:
        return " ".join(f"[==[{word}]==]" for word in words)

    pairs = [word for pair in properties.items() for word in pair]
    print(f"add_test({quoted([name, *command])})")
    if pairs:
        print(f"set_tests_properties({name} PROPERTIES {quoted(pairs)})")


def catch_cases_with_fixtures(module: Path) -> list[str]:
    """The test cases that call `fixtures()`, as Catch2's command line names them."""
    sources = "".join(path.read_text(encoding="utf-8") for path in sorted(module.glob("*.cpp")))
    cases = re.findall(r'^TEST_CASE\(\s*"(.*?)(?<!\\)"(.*?)^}', sources, re.MULTILINE | re.DOTALL)
    return [re.sub(r"[,\[\]]", r"\\\g<0>", name) for name, body in cases if "fixtures()" in body]


def register_catch(program: Path) -> None:
    module = program.name.removeprefix("test_")
    apart = catch_cases_with_fixtures(TESTS / module)
    register(module, [str(program), "~[.]", *(f"~{name}" for name in apart)])
    if apart:
        register(f"{module}_fixtures", [str(program), ",".join(apart)], SKIP_REGULAR_EXPRESSION="Skipped: RULEGEN_")


def each_test(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from each_test(item)
        else:
            yield item


def python_tests(script: str, with_fixtures: bool) -> list[unittest.TestCase]:
    def needs_fixtures(test: unittest.TestCase) -> bool:
        method = getattr(test, test.id().rpartition(".")[2], None)
        return hasattr(test, "needs_fixtures") or hasattr(method, "needs_fixtures")

    tests = each_test(unittest.defaultTestLoader.loadTestsFromName(script))
    return [test for test in tests if needs_fixtures(test) == with_fixtures]


def register_python(script: str, environment: str) -> None:
    for suffix in ("", "_fixtures"):
        try:
            wanted = bool(python_tests(script, bool(suffix)))
        except Exception:  # It then fails as a test, and does not hide the others.
            wanted = not suffix
        if wanted:
            register(
                script.replace("test_", "e2e_", 1) + suffix,
                [sys.executable, "-B", __file__, f"run{suffix}", script],
                WORKING_DIRECTORY=str(TESTS / "e2e"),
                ENVIRONMENT=environment,
                TIMEOUT="900",
                SKIP_RETURN_CODE=str(SKIPPED),
            )


def run_python(script: str, with_fixtures: bool) -> int:
    tests = python_tests(script, with_fixtures)
    result = unittest.TextTestRunner().run(unittest.TestSuite(tests))
    if not result.wasSuccessful():
        return 1
    skipped = {test.id() for test, _ in result.skipped}
    return SKIPPED if result.testsRun == 0 or all(test.id() in skipped for test in tests) else 0


def main(action: str, *arguments: str) -> int:
    sys.path.insert(0, str(TESTS / "e2e"))
    if action != "list":
        return run_python(arguments[0], action == "run_fixtures")
    environment, *programs = arguments
    for program in programs:
        register_catch(Path(program))
    for script in sorted((TESTS / "e2e").glob("test_*.py")):
        register_python(script.stem, environment)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
