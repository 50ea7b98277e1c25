"""What every other part needs: folders, translation, errors and interruptible work."""
