name: From the launcher to the first coin, with the pen and the buttons
midlet: ..
devices: [palm-v]
steps:
  - see: '12:00:01 pm'
  - screenshot: launcher
  - notSee: Weather
  - drag: { from: [156, 60], to: [156, 150], for: 300ms }
  - see: Weather
  - screenshot: scrolled
  - tap: [125, 130]
  - see: Snow, with some flames.
  - screenshot: remark
  - tap: [80, 90]
  - tap: [75, 35]
  - see: Best 0
  - screenshot: title
  - tap: [80, 125]
  - see: First Frost
  - screenshot: level
  - notSee: First Frost
  - repeat: { times: 3, steps: [{ press: RIGHT }, { wait: 100ms }] }
  - screenshot: play
  - call: 3s
  - see: Paused
  - screenshot: paused
  - press: FIRE
  - notSee: Paused
  - see: { text: Game Over, within: 10m }
  - screenshot: game-over
  - press: BACK
  - see: Push it
  - press: BACK
  - see: To Do
