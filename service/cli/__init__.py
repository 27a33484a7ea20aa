"""The `wordrack` command. Commands import the kernels only when they run, so that `check` starts at once."""

import logging
import sys
from typing import Any

import click

import service
from service.cli import boggle, crossword, finder, lexicon, selfplay, serve, words
from service.core.errors import WordrackError


class _Failure(click.ClickException):
    exit_code = 2  # 1 is an answer: not a word, or not a legal play


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WordrackError as error:
            raise _Failure(error.detail) from error


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(service.__version__, prog_name="wordrack")
@click.pass_context
def main(context: click.Context) -> None:
    """Check words, score plays, find moves and solve Boggle boards, here or over HTTP."""
    logging.basicConfig(format="%(message)s")
    talkative = sys.stderr.isatty() or context.invoked_subcommand in ("serve", "prepare")
    logging.getLogger("wordrack").setLevel(logging.INFO if talkative else logging.WARNING)


for _command in (
    serve.serve,
    serve.prepare,
    lexicon.lexicon,
    words.check,
    words.anagrams,
    finder.finder,
    crossword.move,
    crossword.score,
    boggle.boggle,
    selfplay.selfplay,
    selfplay.train,
):
    main.add_command(_command)
