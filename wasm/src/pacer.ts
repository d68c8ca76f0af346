/** Ebiten asks for frames for ever. This holds its request back while there is nothing to draw. */
export class Pacer {
  onWake = () => {};
  #quietFrames = 0;
  #visible = true;
  #held: FrameRequestCallback | undefined;
  readonly #request = requestAnimationFrame.bind(window);

  readonly requestFrame = (callback: FrameRequestCallback): number => {
    // Ebiten goes on presenting for a few frames after the last change.
    if (this.#visible && this.#quietFrames < 5) return this.#request(callback);
    this.#held = callback;
    return 0;
  };

  drawn(idle: boolean): void {
    this.#quietFrames = idle ? this.#quietFrames + 1 : 0;
  }

  wake(visible = this.#visible): void {
    [this.#visible, this.#quietFrames] = [visible, 0];
    if (!this.#held || !visible) return;
    this.onWake();
    this.#request(this.#held);
    this.#held = undefined;
  }
}
