/** What a server answers, after the status codes of HTTP. */
export class ResponseCodes {
  static readonly OBEX_HTTP_OK = 160;
  static readonly OBEX_HTTP_CREATED = 161;
  static readonly OBEX_HTTP_ACCEPTED = 162;
  static readonly OBEX_HTTP_NOT_AUTHORITATIVE = 163;
  static readonly OBEX_HTTP_NO_CONTENT = 164;
  static readonly OBEX_HTTP_RESET = 165;
  static readonly OBEX_HTTP_PARTIAL = 166;
  static readonly OBEX_HTTP_MULT_CHOICE = 176;
  static readonly OBEX_HTTP_MOVED_PERM = 177;
  static readonly OBEX_HTTP_MOVED_TEMP = 178;
  static readonly OBEX_HTTP_SEE_OTHER = 179;
  static readonly OBEX_HTTP_NOT_MODIFIED = 180;
  static readonly OBEX_HTTP_USE_PROXY = 181;
  static readonly OBEX_HTTP_BAD_REQUEST = 192;
  static readonly OBEX_HTTP_UNAUTHORIZED = 193;
  static readonly OBEX_HTTP_PAYMENT_REQUIRED = 194;
  static readonly OBEX_HTTP_FORBIDDEN = 195;
  static readonly OBEX_HTTP_NOT_FOUND = 196;
  static readonly OBEX_HTTP_BAD_METHOD = 197;
  static readonly OBEX_HTTP_NOT_ACCEPTABLE = 198;
  static readonly OBEX_HTTP_PROXY_AUTH = 199;
  static readonly OBEX_HTTP_TIMEOUT = 200;
  static readonly OBEX_HTTP_CONFLICT = 201;
  static readonly OBEX_HTTP_GONE = 202;
  static readonly OBEX_HTTP_LENGTH_REQUIRED = 203;
  static readonly OBEX_HTTP_PRECON_FAILED = 204;
  static readonly OBEX_HTTP_ENTITY_TOO_LARGE = 205;
  static readonly OBEX_HTTP_REQ_TOO_LARGE = 206;
  static readonly OBEX_HTTP_UNSUPPORTED_TYPE = 207;
  static readonly OBEX_HTTP_INTERNAL_ERROR = 208;
  static readonly OBEX_HTTP_NOT_IMPLEMENTED = 209;
  static readonly OBEX_HTTP_BAD_GATEWAY = 210;
  static readonly OBEX_HTTP_UNAVAILABLE = 211;
  static readonly OBEX_HTTP_GATEWAY_TIMEOUT = 212;
  static readonly OBEX_HTTP_VERSION = 213;
  static readonly OBEX_DATABASE_FULL = 224;
  static readonly OBEX_DATABASE_LOCKED = 225;

  private constructor() {}
}
