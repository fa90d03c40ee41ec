midlet: deep-space
devices: [pocket-pc]
steps:
  - see: Press fire
  - tap: [160, 120]
  - see: Choose a ship
  - tap: [128, 90]
  - see: Royal
  - tap: [128, 90]
  - see: Level 1
  - drag: { from: [160, 200], to: [96, 170], for: 6s }
  - screenshot: steered
  - notSee: Score 0
  - tap: [305, 232]
  - see: New Game
  - tap: [160, 120]
  - see: Choose a ship
