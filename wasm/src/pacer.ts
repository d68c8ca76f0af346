/** Ebiten asks for frames for ever. This holds its request back while there is nothing to draw. */
export class Pacer {
  onWake = () => {};
  #quietFrames = 0;
  #visible = true;
  #isAsking = false;
  readonly #held: FrameRequestCallback[] = [];
  readonly #request = requestAnimationFrame.bind(window);

  readonly requestFrame = (callback: FrameRequestCallback): number => {
    this.#held.push(callback);
    // Ebiten goes on presenting for a few frames after the last change.
    if (this.#visible && this.#quietFrames < 5) this.#ask();
    return 0;
  };

  drawn(idle: boolean): void {
    this.#quietFrames = idle ? this.#quietFrames + 1 : 0;
  }

  wake(visible = this.#visible): void {
    [this.#visible, this.#quietFrames] = [visible, 0];
    if (this.#held.length === 0 || !visible || this.#isAsking) return;
    this.onWake();
    this.#ask();
  }

  /** Draws without waiting for the browser, which gives no frames to an iframe that is out of sight. */
  drawNow(): void {
    for (const callback of this.#held.splice(0)) callback(performance.now());
  }

  #ask(): void {
    if (this.#isAsking) return;
    this.#isAsking = true;
    this.#request(() => {
      this.#isAsking = false;
      this.drawNow();
    });
  }
}
