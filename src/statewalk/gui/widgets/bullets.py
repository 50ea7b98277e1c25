"""A bulleted list of plain text."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


class Bullets(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)  # a table gives the hanging indent
        self.setMinimumWidth(1)

    def show_lines(self, lines: Sequence[str]) -> None:
        rows = "".join(f"<tr><td>•&nbsp;</td><td>{escape(line)}</td></tr>" for line in lines)
        self.setText(f"<table cellspacing=0>{rows}</table>")
