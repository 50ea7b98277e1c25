# jugs.py
from statewalk import Rule, RulePuzzle

BIG, SMALL = 4, 3


def pour(source, target, room):
    water = min(source, room - target)
    return source - water, target + water


puzzle = RulePuzzle(
    start=(0, 0),
    goal=lambda jugs: jugs[0] == 2,
    rules=[
        Rule("fill big", when=lambda jugs: jugs[0] < BIG, then=lambda jugs: (BIG, jugs[1])),
        Rule("fill small", when=lambda jugs: jugs[1] < SMALL, then=lambda jugs: (jugs[0], SMALL)),
        Rule("empty big", when=lambda jugs: jugs[0] > 0, then=lambda jugs: (0, jugs[1])),
        Rule("empty small", when=lambda jugs: jugs[1] > 0, then=lambda jugs: (jugs[0], 0)),
        Rule("big into small", when=lambda jugs: jugs[0] > 0, then=lambda jugs: pour(*jugs, SMALL)),
        Rule("small into big", when=lambda jugs: jugs[1] > 0, then=lambda jugs: pour(*jugs[::-1], BIG)[::-1]),
    ],
)
