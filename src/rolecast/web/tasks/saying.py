"""The Say view."""

from typing import Any

import pandas as pd

from rolecast.formats.files import StrPath
from rolecast.realizer import api as realizer
from rolecast.web import schemas
from rolecast.web.worker import Progress


def say(body: schemas.SayRequest, model: StrPath | None, _: Progress) -> schemas.SayAnswer:
    results: Any
    if body.form is not None:
        results = [realizer.record(one) for one in realizer.say(body.form, body.n, body.that, model=model)]
    else:
        event = body.event or {}
        said = realizer.say(pd.DataFrame([event]), body.n, body.that, model=model).iloc[:, len(event) :]
        results = said.set_axis(realizer.columns(False), axis=1).to_dict("records")
    return schemas.SayAnswer(results=results)
