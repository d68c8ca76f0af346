/** Passes on each file that is dropped on the target. */
export function acceptFiles(target: EventTarget, load: (file: File) => void, signal?: AbortSignal): void {
  const listener = (event: Event) => {
    const { dataTransfer } = event as DragEvent;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") for (const file of Array.from(dataTransfer.files)) load(file);
  };
  for (const type of ["dragover", "drop"]) target.addEventListener(type, listener, { capture: true, ...(signal && { signal }) });
}
