// A midlet that needs each library and font that the player loads on demand.
import {
  ByteArrayInputStream,
  Canvas,
  Display,
  Image,
  InputStreamReader,
  Manager,
  MIDlet,
  getResourceAsStream,
} from 'softkey/midp';

/** Two Chinese letters in GBK. */
const GBK = Int8Array.of(0xd6, 0xd0, 0xce, 0xc4);

class Sampler extends Canvas {
  paint(g) {
    g.drawImage(Image.createImage('/photo.jpg'), 0, 0, 0);
    g.drawImage(Image.createImage('/ships.png'), 0, 40, 0);
    const reader = new InputStreamReader(new ByteArrayInputStream(GBK), 'GBK');
    g.drawString(`${String.fromCharCode(reader.read(), reader.read())} 你好`, 4, 4, 0);
  }

  keyPressed(code) {
    const [file, type] = code === Canvas.KEY_NUM1 ? ['/tone.mp3', 'audio/mpeg'] : ['/tone.amr', 'audio/amr'];
    this.player?.close();
    this.player = Manager.createPlayer(getResourceAsStream(file), type);
    this.player.setLoopCount(-1);
    if (code !== Canvas.KEY_NUM0) this.player.start();
  }
}

export default class Codecs extends MIDlet {
  startApp() {
    Display.getDisplay(this).setCurrent(new Sampler());
  }
}
