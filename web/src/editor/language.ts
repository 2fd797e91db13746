/** Colours and completions for the rule language. Its words come from the library. */

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import {
  HighlightStyle,
  LanguageSupport,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

import type { Reference } from "../library/protocol.ts";

const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const COMMENT = /[#＃].*/u;
const TEXT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|“[^”\n]*”?|‘[^’\n]*’?/u;
const NUMBER = /\p{Nd}[\p{L}\p{N}_]*(?:\.\p{Nd}[\p{L}\p{N}_]*)?/u;
/** Names are collected from this much of the rules, so that a long text does not slow the keys. */
const CHARACTERS_SEARCHED = 20_000;

/** Whole statements, with places to fill in. */
const TEMPLATES = [
  "move ${n - k} for ${k} in ${1..n}",
  "move ${i} plus ${n - i} for ${i} in ${1..<n}",
  "param ${m} = ${3}",
  "lose if ${n == 0}",
  "fn ${f}(${x}) = ${x}",
];

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.typeName, class: "syntax-word" },
  { tag: tags.macroName, class: "syntax-function" },
  { tag: [tags.number, tags.string], class: "syntax-literal" },
]);

/** The same pattern, for only the start of a text. */
function atStart(pattern: RegExp): RegExp {
  return new RegExp(`^(?:${pattern.source})`, "u");
}

function tokenizer(reference: Reference): (stream: StringStream) => string | null {
  const simpleTokens = [
    ["comment", atStart(COMMENT)],
    ["string", atStart(TEXT)],
    ["number", atStart(NUMBER)],
  ] as const;
  const name = atStart(NAME);
  return (stream) => {
    for (const [style, pattern] of simpleTokens) {
      if (stream.match(pattern)) {
        return style;
      }
    }
    if (!stream.match(name)) {
      stream.next();
      return null;
    }
    if (reference.reservedWords.includes(stream.current())) {
      return "keyword";
    }
    if (stream.peek() === "(") {
      return "macroName";
    }
    return reference.unreservedWords.includes(stream.current()) ? "typeName" : "variableName";
  };
}

function completer(reference: Reference): (context: CompletionContext) => CompletionResult | null {
  const words = [...reference.reservedWords, ...reference.unreservedWords];
  const builtIn: Completion[] = [
    ...words.map((label) => ({ label, boost: 1 })),
    ...reference.functions.map(([label, usual]) =>
      snippetCompletion(`${label}(${usual.replace(/\w+/g, "${$&}")})`, {
        label,
        detail: `(${usual})`,
      }),
    ),
    ...TEMPLATES.map((template) =>
      snippetCompletion(template, { label: template.replace(/\$\{|\}/g, ""), boost: -1 }),
    ),
  ];
  const known = new Set(builtIn.map(({ label }) => label));
  const tokens = new RegExp(
    `${COMMENT.source}|${TEXT.source}|${NUMBER.source}|(${NAME.source})`,
    "gu",
  );

  return ({ state, pos, explicit }) => {
    const line = state.doc.lineAt(pos);
    const last = [...line.text.slice(0, pos - line.from).matchAll(tokens)].at(-1);
    const touched = last && line.from + last.index + last[0].length === pos ? last : undefined;
    const typed = touched?.[1];
    if (typed === undefined && (touched || !explicit)) {
      return null;
    }
    const from = pos - (typed?.length ?? 0);
    // A name is declared before it is used, apart from that of a loop, which comes later in its line.
    const start = Math.max(0, from - CHARACTERS_SEARCHED);
    const elsewhere = `${state.sliceDoc(start, from)} ${state.sliceDoc(pos, line.to)}`;
    const names = new Set([...elsewhere.matchAll(tokens)].flatMap((token) => token[1] ?? []));
    const own = [...names].filter((name) => !known.has(name));
    return { from, options: [...own.map((label) => ({ label, boost: 2 })), ...builtIn] };
  };
}

export function ruleLanguage(reference: Reference): LanguageSupport {
  const language = StreamLanguage.define({
    token: tokenizer(reference),
    languageData: { commentTokens: { line: "#" }, autocomplete: completer(reference) },
  });
  return new LanguageSupport(language, syntaxHighlighting(colours));
}
