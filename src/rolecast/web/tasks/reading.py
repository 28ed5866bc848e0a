"""The Read view."""

from collections import defaultdict

from rolecast import reading
from rolecast.formats import rows
from rolecast.formats.files import StrPath
from rolecast.integrations import drawing
from rolecast.rater.model import Rater
from rolecast.reader.reader import Reader
from rolecast.that_choice import sources
from rolecast.that_choice import table as clauses
from rolecast.that_choice.chooser import Chooser
from rolecast.web import schemas
from rolecast.web.worker import Progress


def read(body: schemas.ReadRequest, model: StrPath | None, progress: Progress) -> schemas.ReadAnswer:
    sentences = reading.read(body.text, model=model)
    thats: dict[int, list[drawing.That]] = defaultdict(list)  # by where their sentence starts
    for one in clauses.scored(sources.of_read(sentences, Reader.load(model)), Chooser.load(model)):
        if one.clause.optional:
            index = one.clause.span[0] if one.clause.marker is None else one.clause.marker
            thats[one.sentence.start].append(drawing.That(index, one.clause.has_that, round(one.p_that, 5)))
    records, drawings = [], []
    for sentence in sentences:
        (rating,), its_thats = Rater.load(model).rate([sentence.text]), thats[sentence.start]
        judged = {"plausibility": rows.plain(rating.plausibility), "oddest": rating.oddest}
        records.append(reading.record(sentence) | {"thats": list(map(vars, its_thats))} | judged)
        drawings.append(drawing.draw(sentence, rating, drawing.unknown_words(sentence, model), its_thats))
        progress(len(records), len(sentences))
    return schemas.ReadAnswer(sentences=records, html=drawing.KEY * bool(sentences) + "".join(drawings))
