// What ebiten needs of the document that it takes over.

export function hasWebGL2(): boolean {
  const trial = document.createElement("canvas").getContext("webgl2");
  trial?.getExtension("WEBGL_lose_context")?.loseContext();
  return trial !== null;
}

/** Ebiten polls them in every frame, which a strict permissions policy makes an error. */
export function hideGamepads(): void {
  Object.defineProperty(navigator, "getGamepads", { value: () => [] });
}
