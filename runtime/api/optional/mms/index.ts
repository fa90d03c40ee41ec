export { MessageConnection } from '../messaging/interfaces';
export { MessagePart, SizeExceededException } from './MessagePart';
export type { MultipartConnection, MultipartMessage } from './MultipartMessage';
