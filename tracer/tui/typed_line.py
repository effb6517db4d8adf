"""A screen with one line to type on, at the foot of its working."""

from textual import events

from tracer.data.limits import MAX_ANSWER
from tracer.tui.base import SheetScreen, StyledApp


class TypingScreen(SheetScreen):
    """Arrow keys stay free for moving, so typing only adds to the end of the line or takes from it."""

    def __init__(self, app: StyledApp) -> None:
        super().__init__(app)
        self.typed = ""
        self.complaint = ""

    def takes(self, character: str) -> bool:
        """Whether a key is typed, as against being a command."""
        raise NotImplementedError

    def retype(self, text: str) -> None:
        self.typed, self.complaint = text[: MAX_ANSWER + 1], ""
        self.board.redraw()

    def type_key(self, event: events.Key) -> bool:
        if event.key in ("backspace", "ctrl+u") and self.typed:
            self.retype(self.typed[:-1] if event.key == "backspace" else "")
        elif event.is_printable and event.character and self.takes(event.character):
            self.retype(self.typed + event.character)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        if self.takes("0"):
            self.retype(self.typed + " ".join(text[: 2 * MAX_ANSWER].split()))
