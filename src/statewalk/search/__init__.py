"""Search algorithms and their traces. Nothing here knows a particular puzzle."""
