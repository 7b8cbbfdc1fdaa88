from gamecheck import Games, claim


@claim(over=Games(players=2), samples=5)
def few_leaves(game):
    """No game has three leaves."""
    return len(game.leaves) < 3
