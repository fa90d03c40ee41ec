# Every screen, on a small and a large handset.
midlet: canyon
devices: [se-w300i, nokia-6300]
steps:
  - see: Best 0
  - wait: 1500ms
  - screenshot: title
  - press: FIRE
  - see: Score 0
  - budget: { fps: 22, for: 1500ms, on: nokia-6300 }
  - see: Score 100 # The first ring lies straight ahead.
  - hold: { key: [LEFT, UP], for: 300ms }
  - screenshot: flying
  - call: 3s
  - see: Paused
  - screenshot: paused
  - press: FIRE
  - notSee: Paused
  - cpu: 0.3 # A slow handset draws fewer frames of the same game.
  - down: [RIGHT, UP]
  - see: { text: Game Over, within: 30s }
  - up: [RIGHT, UP]
  - see: Press fire
  - screenshot: game-over
  - restart
  - see: Press fire
  - notSee: Best 0
