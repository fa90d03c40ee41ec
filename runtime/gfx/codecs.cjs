// CommonJS, so that a codec is loaded only when an image of its format is first decoded.
exports.loadBuffer = () => require('buffer');
exports.loadPngStages = () => ({
  unfilter: require('pngjs/lib/filter-parse-sync').process,
  toSamples: require('pngjs/lib/bitmapper').dataToBitMap,
  toRgba: require('pngjs/lib/format-normaliser'),
});
exports.loadZlib = () => require('fflate');
exports.loadJpeg = () => require('jpeg-js');
