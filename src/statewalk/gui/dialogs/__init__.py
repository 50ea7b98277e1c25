"""The dialogs that the window opens. None of them blocks it."""
