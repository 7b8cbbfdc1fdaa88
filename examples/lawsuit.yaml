# The same trial follows either refusal, so it is written once, at &trial, and reused as *trial.
title: Settle or sue
players: [Defendant, Plaintiff]
tree:
  player: Defendant
  moves:
    offer 20:
      player: Plaintiff
      moves:
        accept: [-20, 20]
        refuse: &trial
          chance:
            wins: {p: 0.6, then: [-110, 90]}
            loses: {p: 0.4, then: [-10, -10]}
    offer 60:
      player: Plaintiff
      moves:
        accept: [-60, 60]
        refuse: *trial
