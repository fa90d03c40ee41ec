// The constants of the interfaces that nothing here implements.

export const MediaProcessor = Object.freeze({
  REALIZED: 200,
  STARTED: 400,
  STOPPED: 300,
  UNKNOWN: -1,
  UNREALIZED: 100,
});

export const MediaProcessorListener = Object.freeze({
  PROCESSING_ABORTED: 'processingAborted',
  PROCESSING_COMPLETED: 'processingCompleted',
  PROCESSING_ERROR: 'processingError',
  PROCESSING_STARTED: 'processingStarted',
  PROCESSING_STOPPED: 'processingStopped',
  PROCESSOR_REALIZED: 'processRealized',
});

export const FormatControl = Object.freeze({
  METADATA_NOT_SUPPORTED: 0,
  METADATA_SUPPORTED_FIXED_KEYS: 1,
  METADATA_SUPPORTED_FREE_KEYS: 2,
  PARAM_BITRATE: 'bitrate',
  PARAM_BITRATE_TYPE: 'bitrate type',
  PARAM_FRAMERATE: 'frame rate',
  PARAM_QUALITY: 'quality',
  PARAM_SAMPLERATE: 'sample rate',
  PARAM_VERSION_TYPE: 'version type',
});

export const CameraControl = Object.freeze({
  ROTATE_LEFT: 2,
  ROTATE_NONE: 1,
  ROTATE_RIGHT: 3,
  UNKNOWN: -1004,
});

export const FlashControl = Object.freeze({
  AUTO: 2,
  AUTO_WITH_REDEYEREDUCE: 3,
  FILLIN: 6,
  FORCE: 4,
  FORCE_WITH_REDEYEREDUCE: 5,
  OFF: 1,
});

export const FocusControl = Object.freeze({
  AUTO: -1000,
  AUTO_LOCK: -1005,
  NEXT: -1001,
  PREVIOUS: -1002,
  UNKNOWN: -1004,
});

export const SnapshotControl = Object.freeze({
  FREEZE: -2,
  FREEZE_AND_CONFIRM: -1,
  SHOOTING_STOPPED: 'SHOOTING_STOPPED',
  STORAGE_ERROR: 'STORAGE_ERROR',
  WAITING_UNFREEZE: 'WAITING_UNFREEZE',
});

export const ZoomControl = Object.freeze({ NEXT: -1001, PREVIOUS: -1002, UNKNOWN: -1004 });

export const ImageTonalityControl = Object.freeze({ AUTO: -1000, NEXT: -1001, PREVIOUS: -1002 });

export const WhiteBalanceControl = Object.freeze({
  AUTO: -1000,
  NEXT: -1001,
  PREVIOUS: -1002,
  UNKNOWN: -1004,
});

export const RDSControl = Object.freeze({
  RADIO_CHANGED: 'radio_changed',
  RDS_NEW_ALARM: 'RDS_ALARM',
  RDS_NEW_DATA: 'RDS_NEW_DATA',
});

export const TunerControl = Object.freeze({
  AUTO: 3,
  MODULATION_AM: 'am',
  MODULATION_FM: 'fm',
  MONO: 1,
  STEREO: 2,
});
