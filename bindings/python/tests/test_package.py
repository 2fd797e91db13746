import ast
import doctest
import importlib
import inspect
import pkgutil
import re
import signal
import subprocess
from pathlib import Path

import nbclient
import nbformat
import pytest

import sprague
from support import COMMAND, ENDLESS, PATIENCE, ROOT, command, start_python

MODULES = ["sprague", *(each.name for each in pkgutil.walk_packages(sprague.__path__, "sprague."))]


def test_the_command_has_its_exit_statuses():
    assert command("--version").stdout == f"sprague {sprague.__version__}\n"
    assert command("judge", "threshold", input="2 31 6 8 3 5").stdout == "Win\n"
    assert command("prove", "bash", "--grundy", "0").returncode == 1
    assert command("solve", "no-such-game", b"\xff").returncode == 2
    assert command("law", ENDLESS, "--time-limit", "0.1").returncode == 3
    refused = command("solve", "chomp", str([14] * 14), "--memory-limit", "2M")
    assert (refused.returncode, "--memory-limit" in refused.stderr) == (3, True)


def test_ctrl_c_ends_a_command_that_waits_for_input():
    with subprocess.Popen(
        [COMMAND, "judge", "coin-row"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The pipe holds less than this, so the command has begun to read once it is written.
        process.stdin.write(b" " * 2**21)
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (-signal.SIGINT, b"")


def test_no_extra_is_needed_or_loaded_until_it_is_used():
    script = """
import sys
sys.modules.update(pandas=None, matplotlib=None, distributed=None)
import sprague
assert "numpy" not in sys.modules
table = sprague.Game("nim").table(range(3))
table._repr_html_()
for method in (table.to_pandas, table.plot):
    try:
        method()
    except ImportError as error:
        print(str(error).split()[-2])
"""
    output = start_python("-c", script).communicate(timeout=PATIENCE)
    assert output == ("sprague[pandas]\nsprague[matplotlib]\n", "")


def test_the_stubs_match_the_extension():
    package = Path(sprague.__file__).parent
    assert (package / "py.typed").exists()
    stubs = (package / "_native.pyi").read_text()
    declared = {}
    for node in ast.parse(stubs).body:
        if isinstance(node, ast.FunctionDef):
            declared[node.name] = node
        elif isinstance(node, ast.ClassDef):
            declared |= {f"{node.name}.{method.name}": method for method in node.body}

    def public(owner):
        return {name: getattr(owner, name) for name in vars(owner) if not name.startswith("_")}

    actual = {}
    for name, value in public(sprague._native).items():
        if inspect.isclass(value):
            actual |= {f"{name}.{method}": each for method, each in public(value).items()}
            actual |= {f"{name}.__new__": value} if value.__text_signature__ else {}
        else:
            actual[name] = value
    assert declared.keys() == actual.keys()
    for name, function in actual.items():
        if callable(function):
            arguments = [argument.arg for argument in declared[name].args.args]
            assert [each for each in arguments if each != "cls"] == [
                *inspect.signature(function).parameters
            ], name


@pytest.mark.parametrize("name", [name for name in MODULES if name != "sprague._native"])
def test_the_docstrings_examples_hold(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


def test_the_examples_in_the_docs_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ("docs/python.md", "README.md", "README.zh-CN.md"):
        blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
        examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
        results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        assert (results.failed, results.attempted > 0) == (0, True)


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "examples/octal-periods.ipynb", as_version=4)
    resources = {"metadata": {"path": tmp_path}}
    nbclient.NotebookClient(notebook, timeout=5 * PATIENCE, resources=resources).execute()
    shown = [
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    ]
    assert {"image/png", "text/html"} <= set(shown)
