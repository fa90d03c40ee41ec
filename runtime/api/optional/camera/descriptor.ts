import type { OptionalApi } from '#api/optional-api';

declare module '#api/api-step' {
  interface ApiSteps {
    /** Holds a picture in front of the camera: a PNG, JPEG, GIF or BMP file. */
    camera: StepImage;
  }
}

/** It has no classes of its own: it is a player of JSR 135, with a `VideoControl`. */
export const camera: OptionalApi = {
  id: 'camera',
  title: 'the camera',
  packages: [],
  module: 'softkey/camera',
  signatures: '',
  properties: {
    'supports.video.capture': 'true',
    'video.encodings': 'encoding=rgb888',
    'video.snapshot.encodings': 'encoding=jpeg encoding=png encoding=bmp',
  },
  permissions: ['javax.microedition.media.control.VideoControl.getSnapshot'],
  mediaProtocols: { capture: ['video/x-raw'] },
  keywords: ['capture:', 'VideoControl'],
  steps: {
    camera: {
      description: 'Holds a picture in front of the camera: a PNG, JPEG, GIF or BMP file.',
      schema: (v) => v.image,
      takesImage: true,
    },
  },
  load: async () => ({
    exports: await import('./index'),
    createPlayer: (await import('./camera-player')).createCameraPlayer,
  }),
};
