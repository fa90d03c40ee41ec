export * from '../softkey/infrared/index';
