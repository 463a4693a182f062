// Choosing files, and downloading them.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../state/notices";

export function download(name: string, bytes: Blob): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Props = {
  children: ComponentChildren;
  take: (first: File, all: File[]) => unknown;
  many?: boolean;
  large?: boolean;
};

/** A button that files can also be dropped on. It takes any type, since phones know none of ours. */
export function FileButton({ children, take, many, large }: Props) {
  const [isOver, setOver] = useState(false);
  const give = (list: FileList | null | undefined) => {
    const all = Array.from(list ?? []);
    const [first] = all;
    if (first) attempt(() => take(first, all));
  };
  return (
    <label
      class={`button ${large ? "drop" : ""} ${isOver ? "over" : ""}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        give(event.dataTransfer?.files);
      }}
    >
      {children}
      <input
        class="unseen"
        type="file"
        multiple={many}
        onChange={({ currentTarget }) => {
          give(currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
