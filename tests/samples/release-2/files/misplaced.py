# misplaced.py: it counts the blank, which is the classic mistake.
def h(state, goal):
    return sum(tile != wanted for tile, wanted in zip(state, goal))
