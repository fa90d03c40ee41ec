export { LimitCondition, ObjectCondition, RangeCondition } from './conditions';
export * from './interfaces';
export { MeasurementRange } from './MeasurementRange';
export { SensorManager } from './SensorManager';
export { Unit } from './Unit';
