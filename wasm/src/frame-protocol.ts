/** What the page tells the landscape's frame. */
export type ToFrame =
  | { kind: "picture"; bytes: Uint8Array }
  | { kind: "snapshot" } // with a port, for the PNG
  | { kind: "describe"; label: string }
  | { kind: "visible"; visible: boolean };

/** See picture.Event. */
export interface LandscapeEvent {
  kind: string;
}

/** What the frame tells the page. After `ready` it needs a whole picture. */
export type FromFrame =
  | { kind: "ready" }
  | { kind: "drawn" }
  | { kind: "event"; event: LandscapeEvent }
  | { kind: "file"; file: File }
  | { kind: "fail"; reason: string };
