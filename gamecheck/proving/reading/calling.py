"""What the meaning of a function may ask of the reader."""

from typing import Protocol

from .context import Context
from .values import Value


class Caller(Protocol):
    context: Context

    def call(
        self, function: Value, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value: ...
