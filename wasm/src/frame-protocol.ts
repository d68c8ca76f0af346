/** What the page tells the landscape's frame. */
export type ToFrame =
  | { kind: "start"; program: Blob; wheelZooms: boolean; pixelRatio: number }
  | { kind: "picture"; bytes: Uint8Array }
  | { kind: "snapshot" } // with a port, for the PNG
  | { kind: "describe"; label: string }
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
  | { kind: "file"; file: File }
  | { kind: "fail"; reason: string };
