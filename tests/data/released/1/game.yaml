title: 'Café "entry"'
players: [Zoë, Bob]
tree:
  player: Zoë
  moves:
    no: [0, 2]
    yes:
      chance:
        boom: {p: 1/3, then: [2.5, -0.1]}
        slump:
          p: 2/3
          then: {player: Bob, moves: {fight: [-1, -1], share: [1/2, 0.4]}}
