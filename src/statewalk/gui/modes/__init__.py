"""The modes of the window: each has a stage and a side panel."""
