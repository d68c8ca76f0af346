import type { Control } from "./view";

/** Removes some children of a control, and returns them. */
function take(parent: Control | undefined, ...ids: string[]): Control[] {
  const children = parent?.children ?? [];
  if (parent) parent.children = children.filter(({ id }) => !ids.includes(id));
  return children.filter(({ id }) => ids.includes(id));
}

/** Orders a lab's controls as compact.css shows them, since Tab and screen readers follow the document. */
export function inCompactOrder(controls: Control): Control {
  const lab = { ...controls, children: (controls.children ?? []).map((part) => ({ ...part })) };
  const [exercise, stage, figures] = [take(lab, "exercise"), take(lab, "stage"), take(lab, "figures")];
  const drawings = [...take(stage[0], "landscape", "vectors"), ...figures];
  if (stage[0]) stage[0].children = [...drawings, ...(stage[0].children ?? [])];
  return { ...lab, children: [...take(exercise[0], "task", "terms"), ...(stage[0] ? stage : drawings), ...lab.children, ...exercise] };
}
