"""Each package imports only from those before it."""

import ast
from pathlib import Path

import pytest

import tfshorttext

ORDER = [
    "errors", "runtime", "settings", "data", "text", "layers", "encoders", "models", "training",
    "export", "serving", "tasks", "reports", "workflows", "cli", "__main__",
]  # fmt: skip
ROOT = Path(tfshorttext.__file__).parent


def imported_packages(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in names:
            top, _, rest = name.partition(".")
            if top == "tfshorttext":
                # The package's own public names are workflows.
                package = rest.partition(".")[0]
                yield package if package in ORDER else "workflows"


def test_every_package_has_a_place():
    found = {path.stem for path in ROOT.iterdir() if path.suffix == ".py" or path.is_dir()}
    assert found - {"__init__", "__pycache__"} == set(ORDER)


@pytest.mark.parametrize("package", ORDER)
def test_imports_run_in_one_direction(package):
    later = set(ORDER[ORDER.index(package) + 1 :])
    files = [*ROOT.glob(f"{package}.py"), *ROOT.glob(f"{package}/**/*.py")]
    wrong = {str(f): later & set(imported_packages(f.read_text("utf-8"))) for f in files}
    assert files and not {file: names for file, names in wrong.items() if names}
