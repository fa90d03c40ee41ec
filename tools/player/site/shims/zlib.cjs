// What that part needs of Node's zlib and of its own inflater. It looks for deflateSync, but never calls it.
const { unzlibSync } = require('./inflate');

const inflateSync = (data) => Buffer.from(unzlibSync(data));
module.exports = Object.assign(inflateSync, { inflateSync, deflateSync: true });
