// Every optional API, a line each.
export * from './bluetooth/descriptor';
export * from './file/descriptor';
export * from './gestures/descriptor';
export * from './infrared/descriptor';
export * from './mascot/descriptor';
export * from './m3g/descriptor';
export * from './messaging/descriptor';
export * from './mmapi/descriptor';
export * from './motorola/descriptor';
export * from './nokia/descriptor';
export * from './palm/descriptor';
export * from './samsung/descriptor';
export * from './siemens-color-game/descriptor';
export * from './siemens/descriptor';
export * from './xml/descriptor';
