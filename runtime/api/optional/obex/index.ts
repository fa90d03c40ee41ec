export { type Authenticator, PasswordAuthentication } from './authentication';
export type { ClientSession } from './client';
export { HeaderSet } from './HeaderSet';
export type { Operation } from './operation';
export { ResponseCodes } from './ResponseCodes';
export type { SessionNotifier } from './server';
export { ServerRequestHandler } from './ServerRequestHandler';
