import { Hashtable, Integer, Vector } from 'softkey/midp';
import { PathFinder } from './path-finder';
import { type Dice, Scene, sin } from './scene';

abstract class Particle {
  x = 0;
  y = 0;
  speedX = 0;
  speedY = 0;
  life = 0;

  abstract move(): void;
}

class Spark extends Particle {
  move(): void {
    this.x += this.speedX;
    this.y += this.speedY;
    this.speedX = ((this.speedX * 15) / 16) | 0;
    this.speedY = ((this.speedY * 15) / 16) | 0;
  }
}

class Smoke extends Particle {
  move(): void {
    this.x += sin(this.life * 8) >> 8;
    this.y -= 128;
  }
}

class Rubble extends Particle {
  move(): void {
    this.x += this.speedX;
    this.y += this.speedY;
    this.speedY = this.y > 320 << 8 ? (-Math.abs(this.speedY) / 2) | 0 : this.speedY + 32;
  }
}

function spawn(dice: Dice): Particle {
  const kind = dice.roll(3);
  const particle = kind === 0 ? new Spark() : kind === 1 ? new Smoke() : new Rubble();
  particle.x = dice.roll(240 << 8);
  particle.y = dice.roll(320 << 8);
  particle.speedX = dice.between(-512, 512);
  particle.speedY = dice.between(-512, 512);
  particle.life = dice.between(20, 60);
  return particle;
}

export class LogicScene extends Scene {
  private readonly particles = new Vector<Particle>();
  private readonly buckets = new Hashtable<Integer, Vector<Particle>>();
  private readonly finder = new PathFinder(this.dice);

  update(): void {
    for (let i = 0; i < 8; i++)
      this.mix(this.finder.distance(this.finder.freeCell(), this.finder.freeCell()));
    for (let i = 0; i < 15; i++) this.particles.addElement(spawn(this.dice));
    this.moveParticles();
    this.mix(this.countNeighbours());
  }

  private moveParticles(): void {
    for (let i = this.particles.size() - 1; i >= 0; i--) {
      const particle = this.particles.elementAt(i);
      particle.move();
      if (--particle.life === 0) {
        this.mix(particle.x ^ particle.y);
        this.particles.removeElementAt(i);
      }
    }
  }

  private countNeighbours(): number {
    let pairs = 0;
    this.buckets.clear();
    for (let i = 0; i < this.particles.size(); i++) {
      const particle = this.particles.elementAt(i);
      const key = new Integer((particle.y >> 13) * 64 + (particle.x >> 13));
      let bucket = this.buckets.get(key);
      if (bucket === null) this.buckets.put(key, (bucket = new Vector()));
      pairs += bucket.size();
      bucket.addElement(particle);
    }
    return pairs;
  }
}
