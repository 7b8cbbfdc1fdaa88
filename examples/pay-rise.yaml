# Three members vote in turn on their own pay rise. It passes with two votes, and is worth 2 to
# each; a vote for it costs the voter 0.5. Once the result is settled, the rest vote no.
title: A pay rise
players: [1, 2, 3]
tree:
  player: 1
  moves:
    yes:
      player: 2
      moves:
        yes: [1.5, 1.5, 2]
        no: {player: 3, moves: {yes: [1.5, 2, 1.5], no: [-0.5, 0, 0]}}
    no:
      player: 2
      moves:
        yes: {player: 3, moves: {yes: [2, 1.5, 1.5], no: [0, -0.5, 0]}}
        no: [0, 0, 0]
