"""A student's questions: generated from a seed, and kept in a file that later releases can read."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

from ...errors import InputError, did_you_mean
from ...formats.text import FileError, read_text
from ...games import Game, from_plain, to_plain
from ...games.words import listed
from .kinds import KINDS
from .question import Part, Question

FORMAT = "gamecheck worksheet"
VERSION = 1
CODE_LENGTH = 10

_TRIES_FOR_A_NEW_VARIANT = 300


@dataclass(frozen=True)
class Sheet:
    title: str
    student: str
    questions: tuple[Question, ...]

    @cached_property
    def content(self) -> dict[str, Any]:
        questions = list(map(_question_data, self.questions))
        return {"title": self.title, "student": self.student, "questions": questions}

    @cached_property
    def code(self) -> str:
        """It names the sheet in an answer file, and changes if anything on the sheet does."""
        return _digest(self.content)

    def parts(self) -> Iterator[tuple[str, Part]]:
        """With their labels: 1a, 1b, 2a…"""
        for number, question in enumerate(self.questions, 1):
            for letter, part in zip(ascii_lowercase, question.parts(), strict=False):
                yield f"{number}{letter}", part


def parse_kinds(text: str | None) -> list[str]:
    if text is None:
        return list(KINDS)
    kinds = text.lower().replace(",", " ").split()
    for kind in kinds or [""]:
        if kind not in KINDS:
            raise InputError(
                f"--kinds: there is no kind {kind!r}.{did_you_mean(kind, KINDS)} The kinds are"
                f" {listed(KINDS)}. Example: --kinds tree,tree,moves"
            )
    return kinds


def generate_sheets(
    students: Sequence[str], kinds: Sequence[str], seed: int, title: str
) -> list[Sheet]:
    """No two are alike. A name added at the end changes no other student's sheet."""
    sheets: list[Sheet] = []
    taken: set[tuple[Question, ...]] = set()
    for student in students:
        random = Random(f"{seed} {student}")
        for _ in range(_TRIES_FOR_A_NEW_VARIANT):
            questions = _distinct_questions(kinds, random)
            if questions not in taken:
                break
        else:
            raise InputError(
                f"only {len(sheets)} different sheets were found for {len(students)} students. Add"
                f" a question, as in --kinds {','.join(kinds)},tree"
            )
        taken.add(questions)
        sheets.append(Sheet(title, student, questions))
    return sheets


def _distinct_questions(kinds: Sequence[str], random: Random) -> tuple[Question, ...]:
    questions: list[Question] = []
    for kind in kinds:
        drawn = (KINDS[kind].generate(random) for _ in range(_TRIES_FOR_A_NEW_VARIANT))
        question = next((each for each in drawn if each not in questions), None)
        if question is None:
            raise InputError(f"--kinds: there are not so many different questions of kind {kind}")
        questions.append(question)
    return tuple(questions)


def sheet_text(sheet: Sheet) -> str:
    data = {"format": FORMAT, "version": VERSION, "code": sheet.code, **sheet.content}
    return json.dumps(data, indent=1) + "\n"


def read_sheet(path: Path) -> tuple[str, Sheet]:
    """The code that it was given when it was written, and the sheet."""

    def fault(cause: str, line: int | None = None) -> FileError:
        return FileError(str(path), line, cause)

    try:
        data = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise fault(f"this is not a sheet's JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise fault("this is not a sheet that `gamecheck exercises` wrote")
    if data.get("version") != VERSION:
        raise fault(
            f"the sheet has version {data.get('version')}, and this gamecheck reads version"
            f" {VERSION}; upgrade it"
        )
    content = {key: data.get(key) for key in ("title", "student", "questions")}
    if _digest(content) != data.get("code"):
        raise fault("the sheet was changed after it was written; restore the original file")
    try:
        questions = tuple(map(_question_from, data["questions"]))
    except (KeyError, TypeError):
        raise fault(
            "the sheet has a question that this gamecheck does not know; upgrade it"
        ) from None
    return data["code"], Sheet(data["title"], data["student"], questions)


def _digest(content: dict[str, Any]) -> str:
    """Keys stay in their order, because that of a node's moves is part of the question."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:CODE_LENGTH]


def _question_data(question: Question) -> dict[str, Any]:
    values = {field.name: getattr(question, field.name) for field in fields(question)}
    plain = {name: to_plain(x) if isinstance(x, Game) else x for name, x in values.items()}
    return {"kind": question.kind, **plain}


def _question_from(data: dict[str, Any]) -> Question:
    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return from_plain(value)
        return tuple(map(restored, value)) if isinstance(value, list) else value

    return KINDS[data["kind"]](**{key: restored(data[key]) for key in data if key != "kind"})
