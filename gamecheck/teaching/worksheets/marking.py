"""A mark for each part of a sheet, from the text of an answer file."""

from dataclasses import dataclass
from typing import Literal

from ...errors import InputError
from .answers import LONGEST_ANSWER, Answers, read_answers
from .question import Part, Undecided, Wrong
from .sheets import Sheet

Verdict = Literal["right", "wrong", "blank", "unreadable", "undecided"]


@dataclass(frozen=True)
class Mark:
    part: str
    verdict: Verdict
    answer: str = ""
    line: int | None = None
    reason: str = ""


def grade_text(text: str, sheet: Sheet) -> tuple[list[Mark], list[str]]:
    """A mark for each part, and a note for each line that was not read."""
    answers = read_answers(text, sheet)
    return [_mark(label, part, answers) for label, part in sheet.parts()], answers.unused


def _mark(label: str, part: Part, answers: Answers) -> Mark:
    if label not in answers.given:
        return Mark(label, "blank")
    line, text = answers.given[label]
    try:
        if label in answers.doubts:
            return Mark(label, "unreadable", text, line, answers.doubts[label])
        if len(text) > LONGEST_ANSWER:
            text = text[:LONGEST_ANSWER]
            raise InputError(f"it is longer than {LONGEST_ANSWER:,} characters")
        part.check(text)
    except Wrong as reason:
        return Mark(label, "wrong", text, line, str(reason))
    except Undecided as reason:
        return Mark(label, "undecided", text, line, str(reason))
    except InputError as cause:
        return Mark(label, "unreadable", text, line, f"{cause}. Write {part.form}")
    return Mark(label, "right", text, line)
