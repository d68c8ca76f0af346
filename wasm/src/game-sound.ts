let context: AudioContext | undefined;

/** Browsers allow sound only once it has been started within an event from the user. */
export function soundAfterInput(): void {
  const allow = () => {
    try {
      context ??= new AudioContext();
      if (context.state !== "running") context.resume().catch(() => {});
    } catch {
      // The game is played in silence.
    }
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, allow, { capture: true });
}

export function playSamples(samples: Float32Array<ArrayBuffer>, sampleRate: number): void {
  if (context?.state !== "running") return; // or they would all sound at once when it starts
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
