"""The command tree. Each module of this package adds its own commands."""

import typer

app = typer.Typer(
    help="Read, judge and say English events.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
corpus_app = typer.Typer(help="Read many texts into a corpus, and search it.", no_args_is_help=True)
train_app = typer.Typer(help="Train a model of your own.", no_args_is_help=True)
eval_app = typer.Typer(help="Measure a model against published data.", no_args_is_help=True)
app.add_typer(corpus_app, name="corpus")
app.add_typer(train_app, name="train")
app.add_typer(eval_app, name="eval")
