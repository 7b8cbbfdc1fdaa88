# For which discount factors does Bob take a third? Try `gamecheck solve` and `gamecheck draw`.
title: Bargaining over a shrinking pie
players: [Ann, Bob]
parameters:
  delta: 0 < delta < 1
subtrees:
  counteroffer: &counteroffer
    player: Bob
    moves:
      offer a quarter:
        player: Ann
        moves:
          accept: [delta / 4, 3/4 * delta]
          refuse: [delta**2 / 2, delta**2 / 2]
      offer a half: [delta / 2, delta / 2]
tree:
  player: Ann
  moves:
    offer a third:
      player: Bob
      moves:
        accept: [2/3, 1/3]
        refuse: *counteroffer
    offer a half: [1/2, 1/2]
