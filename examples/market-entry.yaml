title: Market entry
players: [Entrant, Incumbent]
tree:
  player: Entrant
  moves:
    out: [0, 2]                      # a leaf: one payoff per player
    in:
      chance:
        boom: {p: 1/3, then: [4, 1]}
        slump:
          p: 2/3
          then: {player: Incumbent, moves: {fight: [-1, -1], share: [1, 1]}}
