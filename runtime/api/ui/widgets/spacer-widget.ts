import { Widget } from './widget';

export class SpacerWidget extends Widget {
  width = 0;
  height = 0;

  protected naturalWidth(): number {
    return this.width;
  }

  protected heightAt(): number {
    return this.height;
  }

  protected drawContent(): void {}
}
