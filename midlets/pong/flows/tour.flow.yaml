midlet: ..
devices: [nokia-7210, siemens-s65, palm-v, motorola-v360, nokia-6300, pocket-pc]
seed: 7
steps:
  - wait: 1s
  - screenshot: opening
  - repeat:
      times: 3
      steps:
        - see: { text: Press fire, within: 1m }
        - press: FIRE
        - hold: { key: LEFT, for: 1s }
  - see: { text: Game Over, within: 1m }
  - screenshot: game-over
  - command: Menu
  - screenshot: menu
  - select: Arcade
  - see: Level 1
  - press: FIRE
  - hold: { key: RIGHT, for: 300ms }
  - wait: 900ms
  - screenshot: arcade
  - call: 3s
  - see: Paused
  - screenshot: paused
  - command: Menu
  - select: Settings
  - select: Frame skipping
  - command: Back
  - restart
  - see: Level 1
  - command: Menu
  - select: Settings
  - screenshot: settings
