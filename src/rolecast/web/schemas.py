"""The bodies of requests and answers. No field is a file path. /docs makes its example calls of the `examples`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Cell = bool | Annotated[int, Field(ge=-(2**63), lt=2**63)] | float | str | None
Measure = Literal["rate", "fit", "surprisal", "set"]

_SET_ROWS = [[1, "typical", "The vet fed the cat."], [1, "atypical", "The vet fed the piano."]]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ReadRequest(Request):
    text: str = Field(description="English text.", examples=["The chef cut the bread."])


class PredictRequest(Request):
    event: dict[str, str] = Field(description="Role to word.", examples=[{"verb": "cut", "agent": "chef"}])
    roles: list[str] = Field(description="The roles to find fillers for.", max_length=9, examples=[["instrument"]])
    top: int = Field(default=8, ge=1, le=100, description="How many fillers for each.")


class DesignOptions(Request):
    exclude: list[str] = Field(default=[], description="Words never to choose.")
    match_surprisal: bool = Field(default=False, description="Whether to match the conditions on surprisal too.")
    spillover: bool = Field(default=False, description="Whether to end each item with three or more neutral words.")
    questions: bool = Field(default=False, description="Whether to give each trial a yes/no question.")
    fillers: int = Field(default=0, description="How many filler trials the set should have.")
    practice: int | None = Field(
        default=None, description="How many practice trials; by default 4 if there are fillers."
    )
    seed: int = Field(default=0, ge=0, description="The same seed gives the same result.")


class StimuliRequest(DesignOptions):
    verbs: list[str] = Field(description="The verbs.", examples=[["cut", "paint"]])
    design: str = Field(default="typicality", description="One of those that /api/designs lists.")
    role: str | None = Field(default=None, description="The role under study.")
    items: int | None = Field(default=None, description="How many item sets; by default one for each verb.")


class TableRequest(Request):
    columns: list[str] = Field(
        description="The headers.", min_length=1, max_length=2000, examples=[["item", "condition", "sentence"]]
    )
    rows: list[list[Cell]] = Field(description="A list of cells for each row.", examples=[_SET_ROWS])


class ReviseRequest(DesignOptions, TableRequest):
    keep: list[str | int] | None = Field(
        default=None, description="The items to keep. If given, all others are redrawn."
    )


class ScoreRequest(TableRequest):
    measure: Measure = Field(description="rate, fit or surprisal; or set, to score it as stimuli.", examples=["rate"])
    uses: dict[str, int | None] | None = Field(
        default=None,
        description="Which column, from 0, holds the `sentence`, the `verb` and so on; by default, by header.",
    )
    role: str | None = Field(default=None, description="For fit: the role to score, if no column names it.")
    lines: list[Annotated[int, Field(ge=0, lt=2**31)]] | None = Field(
        default=None, description="Each row's line in its file, for messages."
    )


class SayRequest(Request):
    form: str | None = Field(default=None, description="Logical forms, as PENMAN or HLDS text; or else give `event`.")
    event: dict[str, str] | None = Field(
        default=None,
        description="A row of a table of events: column to cell.",
        examples=[{"agent": "dog", "verb": "bark"}],
    )
    n: int = Field(default=5, ge=1, le=20, description="How many sentences for each form.")
    that: str = Field(default="auto", description="auto, always or never.")


class ExportRequest(TableRequest):
    format: Literal["csv", "xlsx", "lists"] = Field(
        description="csv, xlsx, or lists: a ZIP of Latin-square lists and an experiment.", examples=["csv"]
    )
    seed: int = Field(default=0, ge=0, description="For the order of the lists.")


class ProgressRequest(Request):
    job: str = Field(description="What a request under way has in its header X-Job.", min_length=1, examples=["mine"])


class Upload(BaseModel):
    data: bytes
    encoding: str


class Answer(BaseModel):
    warnings: list[str] = Field(default=[], description="What you should know about the result.")
    notes: list[str] = Field(default=[], description="How the input was taken, such as which columns were used.")


class Table(BaseModel):
    columns: list[str] = Field(description="The headers.")
    rows: list[list[Any]] = Field(description="A list of cells for each row.")


class ReadAnswer(Answer):
    sentences: list[dict[str, Any]] = Field(
        description="As `read` gives them in JSON lines, each with its `thats`, `plausibility` and `oddest` word."
    )
    html: str = Field(description="Their drawing, with all text escaped.")


class PredictAnswer(Answer):
    fillers: dict[str, list[dict[str, Any]]] = Field(description="For each role: `filler`, `fit` and `probability`.")


class Word(BaseModel):
    used: bool = True
    notice: str = ""
    suggestions: list[str] = []
    fit: float | None = None


class ExploreAnswer(PredictAnswer):
    words: dict[str, Word] = Field(
        description="For each role given: whether its word was `used`, its `fit`, and any `notice` and `suggestions`."
    )


class TableAnswer(Answer, Table):
    balance: Table | None = Field(default=None, description="For stimuli, how well the conditions are matched.")
    design: str | None = Field(
        default=None, description="For stimuli, the design that has their conditions, if any has."
    )
    origins: list[int] | None = Field(
        default=None, description="For a scored table, the row, from 0, that each row is of."
    )


class UploadAnswer(Answer, Table):
    lines: list[int] = Field(description="Each row's line in the file.")
    measure: Measure = Field(description="The measure that suits these columns.")
    uses: dict[str, dict[str, int | None]] = Field(description="For each measure, the columns that it would use.")


class SayAnswer(Answer):
    results: list[dict[str, Any]] = Field(description="For each form: `text`, `tokens`, `score` and `alternatives`.")


class FileAnswer(Answer):
    name: str
    data: bytes


class ProgressAnswer(BaseModel):
    state: Literal["waiting", "running", "unknown"] = Field(description="waiting, running; or unknown, once it ends.")
    done: int = Field(default=0, description="The steps done, such as items.")
    total: int = Field(default=0, description="The steps in all; 0 if they aren't counted.")
