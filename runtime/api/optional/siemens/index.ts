export * from './game/index';
export { PhoneBook } from './gsm/PhoneBook';
