# Every screen, on the smallest and the largest handsets. Cheat codes shorten the way.
midlet: deep-space
devices: [nokia-6230, nokia-6300, pocket-pc]
steps:
  - see: Press fire
  - see: After five years
  - wait: 1s
  - screenshot: title
  - press: [FIRE, RIGHT, RIGHT]
  - see: Hyper
  - screenshot: ships
  - press: FIRE
  - see: Level 1
  - press: [1, 3, 7, 9, 3, 3, 7, 7] # a shield, and a stronger gun
  - down: FIRE
  - wait: 11s
  - screenshot: star-field
  - press: [9, 0, 9, 0] # the next level
  - see: Level 2
  - wait: 14500ms
  - screenshot: cloud-world
  - press: POUND
  - see: New Game
  - screenshot: menu
  - press: [POUND, 9, 0, 9, 0]
  - see: Level 3
  - wait: 20s
  - press: [1, 3, 7, 9, 3, 3, 7, 7]
  - wait: 40s
  - screenshot: mothership
  - press: [1, 3, 7, 9]
  - see: { text: Victory!, within: 1m }
  - screenshot: victory
  - up: FIRE
  - see: Press fire
  - see: Hi 0
