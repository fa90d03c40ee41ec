export * from '../javax/bluetooth/index';
