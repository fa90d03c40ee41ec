export * from '../javax/wireless/messaging/index';
