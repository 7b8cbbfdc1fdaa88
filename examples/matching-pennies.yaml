title: Matching pennies, in turn
players: [Ann, Bob]
tree:
  player: Ann
  moves:
    heads: {player: Bob, moves: {heads: [1, -1], tails: [-1, 1]}}
    tails: {player: Bob, moves: {heads: [-1, 1], tails: [1, -1]}}
