phones:
  ann: { midlet: conkaz, device: se-w300i }
  bob: { midlet: conkaz, device: pocket-pc }
seed: 1
steps:
  - phone: ann
  - select: View conker bag
  - select: Conka 1
  - select: Activate conker
  - repeat: { times: 3, steps: [{ command: Back }] }

  - phone: bob
  - select: View conker bag
  - select: Conka 2
  - select: Activate conker
  - see: Random
  - screenshot: activation
  - select: Remote Control
  - see: press a button
  - remote: { address: 0, command: 50 } # a health of 25, for a short duel
  - see: second button
  - remote: { address: 31, command: 63 }
  - see: 'Health: 25'

  - phone: ann
  - select: Play Game
  - select: Conka 1
  - see: { text: HTC, within: 15s }
  - screenshot: phones
  - select: HTC

  - phone: bob
  - see: 'Name: Conka 1'
  - screenshot: challenge
  - command: Accept
  - select: Conka 2

  - phone: ann
  - see: Fire to strike
  - wait: 1800ms
  - screenshot: gauge
  - press: FIRE
  - see: damage to Conka 2
  - screenshot: result
  - command: Continue

  - phone: bob
  - command: Continue
  - see: Fire to strike
  - wait: 2200ms
  - screenshot: gauge
  - tap: [160, 120]
  - command: Continue

  - phone: ann
  - command: Continue
  - see: Fire to strike
  - wait: 2200ms
  - press: 5
  - see: Conka 2 has 0 health left
  - command: Continue
  - see: Conka 1 is now a 1er
  - screenshot: won

  - phone: bob
  - command: Continue
  - see: Conka 2 is smushed on the ground!
  - screenshot: lost
