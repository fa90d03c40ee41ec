# yaml-language-server: $schema=../node_modules/softkey/dist/flow.schema.json
midlet: ..
devices: [se-w300i, nokia-6300]
steps:
  - see: Score 0
  - see: Score 1 # the first ball falls straight into the basket
  - hold: { key: RIGHT, for: 400ms }
  - screenshot: first-catch
  - budget: { fps: 20 }
