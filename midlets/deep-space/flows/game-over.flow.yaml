# A ship that never moves loses, and its score is still the high score after a restart.
midlet: deep-space
devices: [nokia-6230, nokia-6300]
steps:
  - see: Hi 0
  - press: [FIRE, FIRE]
  - see: x3
  - see: { text: Game Over, within: 3m }
  - screenshot: game-over
  - see: Press fire
  - restart
  - see: Press fire
  - notSee: Hi 0
