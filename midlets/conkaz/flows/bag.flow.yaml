midlet: conkaz
devices: [nokia-6230, se-w300i, nokia-6300]
steps:
  - wait: 400ms
  - screenshot: title
  - see: Play Game
  - screenshot: menu
  - select: Play Game
  - see: Only activated conkers play.
  - command: OK
  - select: View conker bag
  - select: Conka 2
  - select: Rename conker
  - see: Conka 2
  - repeat: { times: 7, steps: [{ press: CLEAR }] }
  - type: Rocky
  - command: OK
  - select: View conker details
  - see: 'Name: Rocky'
  - see: 'Health: not activated'
  - command: Activate
  - notSee: not activated
  - screenshot: details
  - command: Back
  - notSee: Activate conker
  - restart
  - select: View conker bag
  - see: Rocky
  - screenshot: bag
