import statewalk

puzzle = statewalk.load("jugs:8,5:goal=4")
result = statewalk.solve(puzzle, algorithm="bfs")
assert (result.cost, result.moves[0], result.states[-1]) == (10, "fill 2", (8, 4))

state = puzzle.start
for move in result.moves:
    state = puzzle.apply(state, move)
assert puzzle.is_goal(state)

assert statewalk.solve(statewalk.load("missionaries"), all_solutions=True).solution_count == 4
