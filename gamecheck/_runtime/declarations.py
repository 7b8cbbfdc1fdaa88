"""Records each claim and lemma in its module, so that none is lost when its name is reused."""

import sys
from typing import Any

DECLARED = "__gamecheck_declared__"


def running_module() -> dict[str, Any]:
    """The globals of the module whose top-level code is now running."""
    frame = sys._getframe(1)
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    return frame.f_globals


def record_declaration(claim_or_lemma: object, module: dict[str, Any]) -> None:
    module.setdefault(DECLARED, []).append(claim_or_lemma)
