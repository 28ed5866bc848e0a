"""Imports run one way: down the table in docs/architecture.md, and in no circle between modules."""

import ast
import graphlib
import re
from pathlib import Path

import rolecast

SOURCE = Path(rolecast.__file__).parent
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
    if path != SOURCE / "__init__.py"  # the public names, loaded on first use
}


def imports(module):
    """Also those inside functions, and those for type checking."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for name in node.names:
                whole = f"{node.module}.{name.name}"
                yield whole if whole.removeprefix("rolecast.") in MODULES else node.module


def own_imports(module):
    return {name.removeprefix("rolecast.") for name in imports(module) if name.startswith("rolecast.")}


def package(module):
    return module.partition(".")[0]


def test_imports_run_down_the_documented_table():
    page = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")
    order = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", page, re.MULTILINE)
    assert sorted(order) == sorted(set(map(package, MODULES)))
    upward = [
        (module, other)
        for module in MODULES
        for other in own_imports(module)
        if order.index(package(other)) < order.index(package(module))
    ]
    assert upward == []


def test_no_modules_import_each_other():
    order = graphlib.TopologicalSorter({module: own_imports(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


def test_only_training_the_benchmark_and_causal_models_import_torch():
    users = {module for module in MODULES if {"torch", "transformers"} & set(map(package, imports(module)))}
    at_run_time = {module for module in users if "bench" not in module and package(module) != "training"}
    assert at_run_time == {"lm.causal", "lm.hub"}
