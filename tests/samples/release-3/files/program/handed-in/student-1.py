def search(problem):
    queue = [problem.start]
    seen = {problem.start}
    parent = {}
    while queue:
        state = queue.pop(0)
        if problem.is_goal(state):
            return path(state, parent)
        ways = problem.successors(state)
        for move, child, cost in ways:
            if child in seen:
                continue
            seen.add(child)
            parent[child] = state
            queue.append(child)

def path(state, parent):
    states = [state]
    while state in parent:
        state = parent[state]
        states.insert(0, state)
    return states
