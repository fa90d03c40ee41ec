export * from '../com/siemens/mp/game/index';
