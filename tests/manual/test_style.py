"""The recipes pass the lints that the project's own code does."""

import subprocess

import pytest

from pages import ROOT, blocks

TOOLS = ROOT / "tests/browser/node_modules/.bin"


def lint(code: str, *command) -> None:
    finished = subprocess.run(command, input=code, cwd=ROOT, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr


@pytest.mark.parametrize("recipe", blocks("js", "ts"), ids=str)
def test_a_script(recipe):
    name = f"tests/manual/recipe.{recipe.language}"
    lint(recipe.code, TOOLS / "prettier", "--print-width", "120", "--check", "--stdin-filepath", name)
    if recipe.language == "js":
        lint(recipe.code, TOOLS / "eslint", "-c", "tests/manual/eslint.config.js", "--stdin", "--stdin-filename", name)


@pytest.mark.parametrize("recipe", blocks("python"), ids=str)
def test_python(recipe):
    name = "tests/manual/recipe.py"
    lint(recipe.code, "ruff", "format", "--diff", "--stdin-filename", name)
    # A recipe may use the names of an earlier one, and running it shows that they exist.
    # B905 asks for an argument that older Pythons lack.
    lint(recipe.code, "ruff", "check", "--ignore", "F821,B905", "--stdin-filename", name)
