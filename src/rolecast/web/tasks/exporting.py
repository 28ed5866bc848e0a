"""Downloads."""

import io
import zipfile

from rolecast.designer import lists
from rolecast.formats import rows, workbook
from rolecast.web import schemas
from rolecast.web.tasks.frames import frame_of


def export(body: schemas.ExportRequest, *_: object) -> schemas.FileAnswer:
    stream = io.BytesIO()
    if body.format == "xlsx":
        workbook.dump(body.rows, body.columns, stream)
    elif body.format == "csv":
        stream.write("".join(rows.lines(body.rows, body.columns, "csv")).encode())
    else:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in lists.files(frame_of(body), body.seed).items():
                archive.writestr(name, text)
    name = "lists.zip" if body.format == "lists" else f"rolecast.{body.format}"
    return schemas.FileAnswer(name=name, data=stream.getvalue())
