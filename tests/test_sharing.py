import gc
import os
import threading
import time
from functools import partial
from itertools import chain, count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast import reading
from rolecast.core import machine, sharing
from rolecast.corpus import store, workers
from rolecast.realizer import api as realizer_api

EVALUATE = partial(map, eval)  # a helper process can't import this file, so the items say what to do
PROCESS = "__import__('os').getpid()"


def then_failing(items):
    yield from items
    raise rolecast.InputError("unreadable")


@given(st.lists(st.integers(0, 9)), st.integers(1, 12))
def test_batches_just_reach_their_limit(sizes, limit):
    batches = list(sharing.in_batches(sizes, limit, int))
    assert list(chain(*batches)) == sizes and all(batches)
    assert all(sum(batch) >= limit for batch in batches[:-1]) and all(sum(batch[:-1]) < limit for batch in batches)


@given(st.lists(st.sampled_from([0, 0.0001, 0.001]), max_size=12), st.integers(1, 4))
def test_threads_keep_the_order_and_an_error_its_place(delays, threads):
    found, before = [], threading.active_count()
    with pytest.raises(rolecast.InputError, match="unreadable"):
        numbers = then_failing(range(len(delays)))
        found.extend(sharing.in_threads(lambda n: time.sleep(delays[n]) or n, numbers, threads))
    assert found == list(range(len(delays))) and threading.active_count() == before


def test_an_endless_input_is_taken_only_a_little_ahead():
    numbers = count()
    assert list(islice(sharing.in_threads(abs, numbers, 2), 50)) == list(range(50))
    assert next(numbers) < 60


def test_processes_start_only_where_allowed_and_for_a_long_job():
    assert set(sharing.in_processes(EVALUATE, [PROCESS] * 50, 1)) == {os.getpid()}
    with sharing.processes(2):
        assert set(sharing.in_processes(EVALUATE, [PROCESS] * 50, 20)) == {os.getpid()}
        assert len(set(sharing.in_processes(EVALUATE, [PROCESS] * 50, 2))) == 2


def test_a_helpers_warnings_errors_and_end_reach_the_caller():
    with sharing.processes(2):
        found = []
        with pytest.raises(ZeroDivisionError), pytest.warns(UserWarning, match="mind"):
            found.extend(
                sharing.in_processes(EVALUATE, ["1", "__import__('warnings').warn('mind')", "2", "1/0"] * 9, 2)
            )
        assert found == [1, None, 2]
        with pytest.raises(rolecast.RolecastError, match="a worker was stopped"):
            list(sharing.in_processes(EVALUATE, ["__import__('os')._exit(1)", "1"], 1))


def test_a_helper_that_is_stopped_while_it_answers_is_not_awaited():
    stop_soon = "__import__('threading').Timer(0.01, __import__('os')._exit, [1]).start()"
    with sharing.processes(2), pytest.raises(rolecast.RolecastError, match="a worker was stopped"):
        list(
            sharing.in_processes(EVALUATE, [f"{stop_soon} or bytes(10**8)", "__import__('time').sleep(1)", *"1234"], 1)
        )


@pytest.fixture
def on_cores(run, monkeypatch):
    """Runs a command on one core and on two, in many small batches; gives its one result."""
    for module in (workers, rolecast.reader.api):
        monkeypatch.setattr(module, "SHARED_CHARACTERS", 50)
    monkeypatch.setattr(realizer_api, "_SHARED_FORMS", 1)

    def on_cores(*command):
        results = []
        for cores in (1, 2):
            monkeypatch.setattr(sharing, "cores", partial(int, cores))
            results.append(run(*command))
        assert results[0] == results[1] and results[0].code == 0
        return results[0].out.splitlines()

    return on_cores


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "a.txt").write_text("She said that the chef cut the bread. It rained.\n\nOwls hunt.\n\n" * 9)
    return path


def test_reading_is_the_same_on_two_cores(on_cores, text):
    assert on_cores("read", text)[-1].startswith("26\thunt\t")
    assert len(on_cores("that", text)) == 1 + 9


def test_a_skipped_form_keeps_its_number_though_forms_are_read_ahead(on_cores, tmp_path):
    forms = ["(b / bark :tense past :subj (d / dog :det def))"] * 9
    forms[2], forms[4] = "(b / bark :tense never :subj (d / dog))", "(b / bark :subj)"
    (tmp_path / "a.penman").write_text("\n\n".join(forms))
    rows = on_cores("say", tmp_path / "a.penman", "--skip-bad", "-n", 2)[1:]
    assert list(dict.fromkeys(row.split("\t")[0] for row in rows)) == list("1246789")


@pytest.mark.usefixtures("on_cores")
def test_two_cores_share_a_single_shard(text, tmp_path):
    for cores in (1, 2):
        rolecast.build_corpus([text], tmp_path / str(cores), workers=cores)
    assert len(store.shards(tmp_path / "2")) == 1
    assert list(store.sentences(tmp_path / "2")) == list(store.sentences(tmp_path / "1"))


def test_a_word_of_a_table_leads_back_to_its_own_row(run, tmp_path):
    (tmp_path / "a.csv").write_text("sentence\nOwls hunt\nDogs bark\n")
    rows = run("read", tmp_path / "a.csv", "--incremental").out.splitlines()
    assert [row.split("\t")[-1] for row in rows] == ["line", "2", "2", "3", "3"]


def test_reading_leaves_the_callers_garbage_collection_as_it_was(monkeypatch):
    before, during = gc.get_threshold(), []
    monkeypatch.setattr(reading, "judge", lambda *_: during.append(gc.get_threshold()[0]))
    try:
        for threshold in (700, 0):
            gc.set_threshold(threshold)
            rolecast.read("Owls hunt.")
            assert gc.get_threshold() == (threshold, *before[1:])
    finally:
        gc.set_threshold(*before)
    assert during == [machine.GC_THRESHOLD, 0]
