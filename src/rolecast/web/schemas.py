"""The bodies of requests and answers. No field is a file path."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Cell = bool | Annotated[int, Field(ge=-(2**63), lt=2**63)] | float | str | None


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ReadRequest(Request):
    text: str = Field(description="English text.", examples=["The chef cut the bread."])


class PredictRequest(Request):
    event: dict[str, str] = Field(description="Role to word.", examples=[{"verb": "cut", "agent": "chef"}])
    roles: list[str] = Field(description="The roles to find fillers for.", max_length=9, examples=[["instrument"]])
    top: int = Field(8, ge=1, le=100, description="How many fillers for each.")


class StimuliRequest(Request):
    verbs: list[str] = Field(description="The verbs.", examples=[["cut", "paint"]])
    design: str = Field("typicality", description="typicality, reversal, crossed, voice or that.")
    role: str | None = Field(None, description="The role under study.")
    items: int | None = Field(None, description="How many item sets; by default one for each verb.")
    exclude: list[str] = Field([], description="Words never to choose.")
    seed: int = Field(0, ge=0, description="The same seed gives the same result.")


class SayRequest(Request):
    form: str | None = Field(None, description="Logical forms, as PENMAN or HLDS text; or else give `event`.")
    event: dict[str, str] | None = Field(None, description="A row of a table of events: column to cell.")
    n: int = Field(5, ge=1, le=20, description="How many sentences for each form.")
    that: str = Field("auto", description="auto, always or never.")


class ExportRequest(Request):
    columns: list[str] = Field(description="The headers.", min_length=1, max_length=2000)
    rows: list[list[Cell]] = Field(description="A list of cells for each row.")
    format: Literal["csv", "xlsx", "lists"] = Field(description="csv, xlsx, or lists: a ZIP of Latin-square lists.")
    seed: int = Field(0, ge=0, description="For the order of the lists.")


class Answer(BaseModel):
    warnings: list[str] = []


class Table(BaseModel):
    columns: list[str]
    rows: list[list[Any]]


class ReadAnswer(Answer):
    sentences: list[dict[str, Any]] = Field(description="As `read --format jsonl` gives them, each with its `thats`.")
    html: str = Field(description="Their drawing, with all text escaped.")


class PredictAnswer(Answer):
    fillers: dict[str, list[dict[str, Any]]] = Field(description="For each role: `filler`, `fit` and `probability`.")


class TableAnswer(Answer, Table):
    balance: Table | None = Field(None, description="For stimuli, how well the conditions are matched.")


class SayAnswer(Answer):
    results: list[dict[str, Any]] = Field(description="For each form: `text`, `tokens`, `score` and `alternatives`.")
