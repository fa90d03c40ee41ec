// The one part of pngjs that the runtime calls. Its own browser build is 50 KB larger, gzipped.
exports.PNG = { sync: { read: require('pngjs/lib/parser-sync') } };
