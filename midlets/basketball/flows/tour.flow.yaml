midlet: ..
devices: [nokia-6230, se-w300i, motorola-v360, nokia-6300, pocket-pc]
steps:
  - screenshot: splash
  - select: Start Game
  - wait: 200ms
  - screenshot: tip-off
  - hold: { key: RIGHT, for: 500ms }
  - wait: 300ms
  - hold: { key: [RIGHT, DOWN], for: 900ms }
  - press: FIRE
  - wait: 500ms
  - screenshot: shot
  - call: 3s
  - see: Continue
  - screenshot: menu
  - restart
  - select: Continue
  - see: { text: Game Over, within: 2m }
  - screenshot: result
  - command: Menu
  - notSee: Continue
  - select: Instructions
  - screenshot: instructions
  - command: Back
  - select: About
  - screenshot: about
