// The editor itself. It is large, so it is fetched only when it is shown.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export type Mark = { line: number; column: number; message: string; severity: Diagnostic["severity"] };

const rhai = simpleMode({
  start: [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"?|`[^`]*`?/, token: "string" },
    {
      regex: /(?:fn|let|const|if|else|switch|for|in|while|do|until|loop|break|continue|return|throw)\b/,
      token: "keyword",
    },
    { regex: /(?:true|false|d?\d[\d_]*(?:\.\d+)?)\b/, token: "number" },
    { regex: /\w+(?=\()/, token: "labelName" },
    { regex: /\w+/, token: null },
    { regex: /[{[(]/, token: null, indent: true },
    { regex: /[}\])]/, token: null, dedent: true },
  ],
  languageData: { commentTokens: { line: "//" } },
});

/** Is given the new text, and how many characters the edit took away. */
export type OnEdit = (text: string, deleted: number) => void;

function charactersDeleted({ changes }: ViewUpdate): number {
  let deleted = 0;
  changes.iterChangedRanges((from, to) => {
    deleted += to - from;
  });
  return deleted;
}

export function openEditor(parent: HTMLElement, doc: string, onEdit: OnEdit) {
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(rhai),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The script", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const isPlayers = update.transactions.some(
          (change) => change.docChanged && !change.annotation(Transaction.remote),
        );
        if (isPlayers) onEdit(update.state.doc.toString(), charactersDeleted(update));
      }),
    ],
  });
  const offset = ({ line, column }: Mark) => {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return Math.min(from + column - 1, to);
  };
  return {
    close: () => view.destroy(),
    show(text: string) {
      if (!view.state.toText(text).eq(view.state.doc))
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: text },
          annotations: Transaction.remote.of(true),
        });
    },
    mark(marks: Mark[]) {
      const underlined = (mark: Mark) => {
        const from = offset(mark);
        return { ...mark, from, to: view.state.wordAt(from)?.to ?? Math.min(from + 1, view.state.doc.lineAt(from).to) };
      };
      view.dispatch(setDiagnostics(view.state, marks.map(underlined)));
    },
    goTo(mark: Mark) {
      const anchor = offset(mark);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
  };
}
