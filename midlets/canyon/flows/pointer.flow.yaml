# A tap starts a flight, and a drag steers it past the first ring.
midlet: canyon
devices: [pocket-pc]
steps:
  - see: Press fire
  - tap: [160, 120]
  - drag: { from: [160, 120], to: [200, 140], for: 1s }
  - screenshot: steered
  - wait: 2s
  - see: Score 0
