"""The games that `solve` is timed on, as rules."""

from itertools import product

ENDS = {"X": (1, -1), "O": (-1, 1), None: (0, 0)}


class InARow:
    """A state is the board, row by row from the bottom. With `gravity`, a move picks a column."""

    players = ("X", "O")

    def __init__(self, side, *, gravity):
        self.side, self.gravity, self.start = side, gravity, "." * side**2
        rows = [slice(n * side, (n + 1) * side) for n in range(side)]
        columns = [slice(n, None, side) for n in range(side)]
        self.lines = [*rows, *columns, slice(0, None, side + 1), slice(side - 1, -1, side - 1)]

    def mover(self, board):
        return (len(board) - board.count(".")) % 2

    def winner(self, board):
        last = "OX"[self.mover(board)]
        return last if last * self.side in map(board.__getitem__, self.lines) else None

    def moves(self, board):
        if self.winner(board):
            return {}
        mark, side = "XO"[self.mover(board)], self.side
        return {
            str(cell): board[:cell] + mark + board[cell + 1 :]
            for cell, own in enumerate(board)
            if own == "." and not (self.gravity and cell >= side and board[cell - side] == ".")
        }

    def payoffs(self, board):
        return ENDS[self.winner(board)]


class Race:
    """A million states whose rules cost almost nothing, so that the solver's own work shows."""

    players, start = ("Ann", "Bob"), (0, 0, 0)
    steps = tuple(product(range(2), repeat=2))[1:]

    def __init__(self, side):
        self.side = side

    def mover(self, state):
        return state[2]

    def moves(self, state):
        x, y, mover = state
        if max(x, y) == self.side:
            return {}
        return {step: (x + step[0], y + step[1], 1 - mover) for step in self.steps}

    def payoffs(self, state):
        return state[0] - state[1], state[1] - state[0]


tic_tac_toe = InARow(3, gravity=False)
connect_four = InARow(4, gravity=True)
race, short_race = Race(707), Race(20)
