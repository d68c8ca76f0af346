/** Passes on a file that is dropped on the target. */
export function acceptFiles(target: EventTarget, load: (file: File) => void, signal?: AbortSignal): void {
  const listener = (event: Event) => {
    const { dataTransfer } = event as DragEvent;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop" && dataTransfer.files[0]) load(dataTransfer.files[0]);
  };
  for (const type of ["dragover", "drop"]) target.addEventListener(type, listener, { capture: true, ...(signal && { signal }) });
}
