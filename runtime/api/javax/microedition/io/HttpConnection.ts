import type { Blocking } from '#kernel';
import type { ContentConnection, SecurityInfo } from './interfaces';

/** One request and its response. The request goes out when the midlet first asks about the response. */
export interface HttpConnection extends ContentConnection {
  getURL(): string;
  getProtocol(): string;
  getHost(): string;
  getPort(): number;
  getFile(): string | null;
  getQuery(): string | null;
  getRef(): string | null;
  getRequestMethod(): string;
  setRequestMethod(method: string): void;
  getRequestProperty(key: string): string | null;
  setRequestProperty(key: string, value: string): void;
  getResponseCode(): Blocking<number>;
  getResponseMessage(): Blocking<string | null>;
  getDate(): Blocking<number>;
  getExpiration(): Blocking<number>;
  getLastModified(): Blocking<number>;
  getHeaderField(nameOrIndex: string | number): Blocking<string | null>;
  getHeaderFieldKey(n: number): Blocking<string | null>;
  getHeaderFieldInt(name: string, def: number): Blocking<number>;
  getHeaderFieldDate(name: string, def: number): Blocking<number>;
}

export interface HttpsConnection extends HttpConnection {
  getSecurityInfo(): Blocking<SecurityInfo>;
}

export const HttpConnection = Object.freeze({
  GET: 'GET',
  HEAD: 'HEAD',
  POST: 'POST',
  HTTP_OK: 200,
  HTTP_CREATED: 201,
  HTTP_ACCEPTED: 202,
  HTTP_NOT_AUTHORITATIVE: 203,
  HTTP_NO_CONTENT: 204,
  HTTP_RESET: 205,
  HTTP_PARTIAL: 206,
  HTTP_MULT_CHOICE: 300,
  HTTP_MOVED_PERM: 301,
  HTTP_MOVED_TEMP: 302,
  HTTP_SEE_OTHER: 303,
  HTTP_NOT_MODIFIED: 304,
  HTTP_USE_PROXY: 305,
  HTTP_TEMP_REDIRECT: 307,
  HTTP_BAD_REQUEST: 400,
  HTTP_UNAUTHORIZED: 401,
  HTTP_PAYMENT_REQUIRED: 402,
  HTTP_FORBIDDEN: 403,
  HTTP_NOT_FOUND: 404,
  HTTP_BAD_METHOD: 405,
  HTTP_NOT_ACCEPTABLE: 406,
  HTTP_PROXY_AUTH: 407,
  HTTP_CLIENT_TIMEOUT: 408,
  HTTP_CONFLICT: 409,
  HTTP_GONE: 410,
  HTTP_LENGTH_REQUIRED: 411,
  HTTP_PRECON_FAILED: 412,
  HTTP_ENTITY_TOO_LARGE: 413,
  HTTP_REQ_TOO_LONG: 414,
  HTTP_UNSUPPORTED_TYPE: 415,
  HTTP_UNSUPPORTED_RANGE: 416,
  HTTP_EXPECT_FAILED: 417,
  HTTP_INTERNAL_ERROR: 500,
  HTTP_NOT_IMPLEMENTED: 501,
  HTTP_BAD_GATEWAY: 502,
  HTTP_UNAVAILABLE: 503,
  HTTP_GATEWAY_TIMEOUT: 504,
  HTTP_VERSION: 505,
});
