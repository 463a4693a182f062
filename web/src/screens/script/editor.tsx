// A script's text, with its errors in place and listed below.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../state/notices";
import type { Mark, OnEdit, openEditor } from "./codemirror";

type Props = { text: string; set: OnEdit; marks: Mark[] };

export function Editor({ text, set, marks }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ReturnType<typeof openEditor>>();
  useEffect(() => {
    attempt(async () => {
      const { openEditor } = await import("./codemirror");
      if (holder.current) setEditor(openEditor(holder.current, text, set));
    });
  }, []);
  useEffect(() => editor?.close, [editor]);
  // A plain effect would run late, and undo what has been typed since.
  useLayoutEffect(() => editor?.show(text), [editor, text]);
  useEffect(() => editor?.mark(marks), [editor, JSON.stringify(marks)]);
  return (
    <>
      <div ref={holder} class="editor" />
      <div role="status" class="marks">
        {marks.map((mark) => (
          <button
            type="button"
            key={`${mark.line} ${mark.message}`}
            class={mark.severity === "error" ? "complaint" : "warning"}
            onClick={() => editor?.goTo(mark)}
          >
            Line {mark.line}: {mark.message}
          </button>
        ))}
      </div>
    </>
  );
}
