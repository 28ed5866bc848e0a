"""The sides that time the page's routes. Requests go straight to the application, with no network."""

import asyncio
import time
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import rolecast
from rolecast.evaluation.bench.features import Sample
from rolecast.evaluation.bench.measure import Round, without_torch

SMALL_REQUESTS = 4  # in a round

CreateApp = Callable[[], Any]  # makes the page's application


def _cells(table: Any, **options: object) -> dict[str, Any]:
    return {"columns": list(table), "rows": table.astype(object).fillna("").to_numpy().tolist(), **options}


def _file(sample: Sample) -> bytes:
    return sample.fillers().to_csv(index=False).encode()


def _question(sample: Sample) -> dict[str, Any]:
    event = sample.question()
    role = event.pop("role")
    return {"event": event, "roles": [role]}


class Route(NamedTuple):
    path: str
    body: Callable[[Sample], dict[str, Any] | bytes]
    large: int  # items in a large request, within the page's limits; 0 if it takes only one


ROUTES = {
    "read": Route("read", lambda sample: {"text": sample.text()}, 30),
    "predict": Route("predict", _question, 0),
    "explore": Route("explore", _question, 0),
    "fit": Route("fit", _file, 5000),
    "table": Route("table", _file, 5000),
    "score by fit": Route("score", lambda sample: _cells(sample.fillers(), measure="fit"), 5000),
    "score by rate": Route("score", lambda sample: _cells(sample.sentence_table(), measure="rate"), 30),
    "score by surprisal": Route("score", lambda sample: _cells(sample.sentence_table(), measure="surprisal"), 100),
    "stimuli": Route("stimuli", lambda sample: {"verbs": list(sample.verbs()["verb"])}, 10),
    "revise": Route("revise", lambda sample: _cells(rolecast.stimuli(sample.verbs())), 10),
    "say": Route("say", lambda sample: {"event": sample.events_to_say().iloc[0].to_dict()}, 0),
    "export": Route("export", lambda sample: _cells(sample.fillers(), format="xlsx"), 5000),
}


def request(create_app: CreateApp, name: str, count: int, sentences: Sequence[str], last_round: int) -> Round:
    """Milliseconds for a request, by the clock on the wall, since a long one is answered by another process."""
    without_torch()
    warnings.simplefilter("ignore")
    import httpx

    route, app, requests = ROUTES[name], create_app(), SMALL_REQUESTS if count == 1 else 1

    async def seconds(number: int) -> float:
        body = route.body(Sample(count, number, sentences))
        content: dict[str, Any] = {"content" if isinstance(body, bytes) else "json": body}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost/api") as client:
            began = time.perf_counter()
            (await client.post(route.path, **content)).raise_for_status()
            return time.perf_counter() - began

    def milliseconds(n: int) -> float:
        taken = sum(asyncio.run(seconds(n * requests + number)) for number in range(requests))
        if n == last_round:
            app.state.scheduler.close()  # which ends its workers, so that their memory is counted
        return 1000 * taken / requests

    return milliseconds
