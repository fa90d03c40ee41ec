// CommonJS, so that a codec is loaded only when an image of its format is first decoded.
exports.loadBuffer = () => require('buffer');
// These are private files of pngjs, so package.json pins its version. Its public reader cannot serve: it calls
// Node's zlib, which a browser lacks, and inflates an interlaced image without any bound. It also refuses
// what handsets accept, such as bytes after the end (1 of 1,867 PNGs in 270 real JARs).
exports.loadPngStages = () => ({
  unfilter: require('pngjs/lib/filter-parse-sync').process,
  toSamples: require('pngjs/lib/bitmapper').dataToBitMap,
  toRgba: require('pngjs/lib/format-normaliser'),
});
exports.loadJpeg = () => require('jpeg-js');
