name: The first level, with the buttons alone
midlet: ..
devices: [palm-v]
steps:
  - see: Iceblox
  - press: [FIRE, FIRE]
  - see: First Frost
  - notSee: First Frost
  - press: [UP, RIGHT]
  - wait: 200ms
  - press: UP
  - see: Score 100
  - wait: 200ms
  - screenshot: bonus
  - repeat: { times: 4, steps: [{ press: RIGHT }, { wait: 100ms }] }
  - repeat: { times: 3, steps: [{ press: DOWN }, { wait: 100ms }] }
  - see: Score 200
  - press: RIGHT
  - repeat: { times: 2, steps: [{ wait: 100ms }, { press: DOWN }] }
  - see: Level cleared
  - screenshot: cleared
  - see: Skating Rink
  - see: Score 800
  - restart
  - press: [FIRE, RIGHT]
  - see: Play level 2
  - see: Best 800
  - screenshot: choice
