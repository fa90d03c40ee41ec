export { inflate } from '#deflate/inflate';
