/** The editor of the rules. */

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic as Underline, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Diagnostic } from "../library/protocol.ts";
import { reading, reference, rules } from "../state/game.ts";
import { choose, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { ruleLanguage } from "./language.ts";

/** Marks a change that the page makes, as when a game is picked. It can be undone like any other. */
const byThePage = Annotation.define<true>();

export function Editor(): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const label = new Compartment();
    const view = new EditorView({
      doc: rules.peek(),
      parent: holder.current ?? undefined,
      extensions: [extensions(), label.of([])],
    });
    const disposers = [
      effect(() => {
        const named = EditorView.contentAttributes.of({ "aria-label": text.value.rules.title });
        view.dispatch({ effects: label.reconfigure(named) });
      }),
      effect(() => showRules(view, rules.value)),
      effect(() => {
        if (reading.value.rules === rules.peek()) {
          view.dispatch(setDiagnostics(view.state, reading.value.diagnostics.map(underline)));
        }
      }),
    ];
    return () => {
      disposers.forEach((dispose) => dispose());
      view.destroy();
    };
  }, []);
  return <div class="editor" ref={holder} />;
}

function extensions(): Extension {
  const answerNow = (): boolean => {
    choose({});
    return true;
  };
  return [
    ruleLanguage(reference.peek()),
    lineNumbers(),
    highlightSpecialChars(),
    bracketMatching(),
    history(),
    autocompletion({ icons: false, defaultKeymap: false }),
    EditorView.lineWrapping,
    keymap.of([
      { key: "Mod-Enter", run: answerNow },
      // Most lines end in a name, so Enter must start a new line. Tab completes, or else leaves the editor.
      { key: "Tab", run: acceptCompletion },
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(byThePage))) {
        type({ rules: state.doc.toString() });
      }
    }),
  ];
}

function showRules(view: EditorView, wanted: string): void {
  if (view.state.doc.toString() !== wanted) {
    const changes = { from: 0, to: view.state.doc.length, insert: wanted };
    view.dispatch({ changes, annotations: [byThePage.of(true), isolateHistory.of("full")] });
  }
}

function underline({ from, to, isError, message, help }: Diagnostic): Underline {
  const severity = isError ? "error" : "warning";
  return { from, to, severity, message: help ? `${message}\n${help}` : message };
}
