/** Ebiten asks for frames for ever. This holds its request back while there is nothing to draw. */
export class Pacer {
  onWake = () => {};
  #quietFrames = 0;
  #visible = true;
  readonly #held: FrameRequestCallback[] = [];
  readonly #request = requestAnimationFrame.bind(window);

  readonly requestFrame = (callback: FrameRequestCallback): number => {
    // Ebiten goes on presenting for a few frames after the last change.
    if (this.#visible && this.#quietFrames < 5) return this.#request(callback);
    this.#held.push(callback);
    return 0;
  };

  drawn(idle: boolean): void {
    this.#quietFrames = idle ? this.#quietFrames + 1 : 0;
  }

  wake(visible = this.#visible): void {
    [this.#visible, this.#quietFrames] = [visible, 0];
    if (this.#held.length === 0 || !visible) return;
    this.onWake();
    for (const callback of this.#held.splice(0)) this.#request(callback);
  }
}
