"""Every public name explains itself, with an example that runs."""

import doctest
import inspect
import sys
from pathlib import Path

import pytest

import rolecast

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
@pytest.mark.parametrize("name", [name for name in rolecast.__all__ if callable(getattr(rolecast, name))])
def test_the_example_runs(name, tmp_path, monkeypatch):
    value = getattr(rolecast, name)
    if inspect.isfunction(value):
        assert "Args:" in value.__doc__ and "Returns:" in value.__doc__
        assert [word for word in inspect.signature(value).parameters if word not in value.__doc__] == []
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    names = {**vars(sys.modules[value.__module__]), "rolecast": rolecast}
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(value), names, name, None, None)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS).run(example)
    assert result.attempted and not result.failed
