/** What the page tells the landscape's frame. */
export type ToFrame =
  | { kind: "start"; program: Blob; pixelRatio: number }
  | { kind: "begin"; wheelZooms: boolean } // to draw for a lab, which need not be its first
  | { kind: "picture"; bytes: Uint8Array }
  | { kind: "snapshot" } // with a port, for the PNG
  | { kind: "describe"; label: string; language: string }
  | { kind: "visible"; visible: boolean };

/** See picture.Event. */
export interface LandscapeEvent {
  kind: string;
}

/** What the frame tells the page. After `hello` it needs its program, and after `ready` it needs a whole picture. */
export type FromFrame =
  | { kind: "hello" }
  | { kind: "ready" }
  | { kind: "drawn" }
  | { kind: "event"; event: LandscapeEvent }
  | { kind: "shortcut"; keys: KeyboardEventInit }
  | { kind: "keyed"; on: boolean } // whether Tab has just reached it
  | { kind: "file"; file: File }
  | { kind: "fail"; reason: string };
