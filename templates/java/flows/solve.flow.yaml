midlet: ..
devices: [se-w300i, nokia-6300]
steps:
  - see: 'Moves: 0'
  - screenshot: puzzle
  - press: [FIRE, RIGHT, DOWN, FIRE]
  - see: Solved in 2
