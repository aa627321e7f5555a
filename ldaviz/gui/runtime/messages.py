"""The one line that says what came of the user's last request."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QTimer

from ldaviz.gui.runtime.context import ViewContext
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

CONFIRMATION_MS = 5000
Offer = tuple[str, Callable[[], object]]  # a button: what it says, and does


@dataclass(frozen=True)
class Message:
    text: str
    is_error: bool = False
    details: str = ""
    offers: tuple[Offer, ...] = ()
    is_passing: bool = False  # the next change, or undo, takes it away


class Messages:
    def __init__(self, context: ViewContext) -> None:
        self.current: Message | None = None
        self._context = context

    def tell(self, message: Message | None) -> None:
        self.current = message
        self._context.refresh()

    def confirm(self, text: str) -> None:
        """Say for a few seconds that something was done."""
        self.tell(message := Message(text))
        QTimer.singleShot(CONFIRMATION_MS, self._context, lambda: self.withdraw(message))

    def withdraw(self, message: Message) -> None:
        if self.current is message:
            self.tell(None)

    def fail(self, error: BaseException, *offers: Offer) -> None:
        """`offers` are remedies for bad input. An error of the program gets none."""
        if self._context.synchronous:
            raise error
        if isinstance(error, DataError):
            self.tell(Message(str(error), is_error=True, offers=offers))
        else:
            details = "".join(traceback.format_exception(error))
            self.tell(Message(tr("Something went wrong in ldaviz. Your work is still here."), True, details))
