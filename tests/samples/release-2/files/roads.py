graph = {"S": {"B": 1, "A": 1}, "G": {"A": 2, "B": 2}}
h = {"S": 3, "A": 2, "B": 2, "G": 0}
start = "S"
goal = "G"
