/** The game's laws, how sure each is, and its code. */

import type { VNode } from "preact";

import { AnswerPane, Warnings } from "../components/AnswerPane.tsx";
import { LibraryText } from "../components/LibraryText.tsx";
import { Badge } from "../components/Badge.tsx";
import { CopyButton } from "../components/CopyButton.tsx";
import { Fold, Form, Segments } from "../components/controls.tsx";
import { useAnswer } from "../components/use-answer.ts";
import type { Law, LawCode } from "../library/protocol.ts";
import { CODE_LANGUAGES } from "../state/fields.ts";
import { scope, setup, wanted } from "../state/game.ts";
import { choose, fields } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { Grounds } from "./Grounds.tsx";
import { OutcomesOnly, ScopeFields } from "./shared-fields.tsx";

const LANGUAGE_NAMES = { cpp: "C++", python: "Python", rust: "Rust" };

export function LawView(): VNode {
  const t = text.value.law;
  const asked = useAnswer("laws", { setup: setup.value, scope: scope.value, of: wanted.value });
  return (
    <>
      <Form onSubmit={asked.askAgain}>
        <div class="row spread">
          <p>{t.about}</p>
          <button type="submit" class="primary">
            {t.button}
          </button>
        </div>
        <OutcomesOnly />
        <ScopeFields />
      </Form>
      <AnswerPane asked={asked}>
        {({ laws, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {laws.map((law, index) => (
              <LawCard key={law.quantity} law={law} showsCode={index === 0} />
            ))}
          </>
        )}
      </AnswerPane>
    </>
  );
}

function LawCard({ law, showsCode }: { law: Law; showsCode: boolean }): VNode {
  const t = text.value;
  return (
    <article class={`card law ${law.status}`}>
      <div role="status">
        <h3 class="card-title">
          {t.quantities[law.quantity]} <Badge of={law.status} />
        </h3>
        <p>
          {law.status === "proved" && law.domain
            ? t.grounds.provedWithin
            : t.law.meanings[law.status](law.checked)}
        </p>
      </div>
      {law.statements.map((statement) => (
        <p key={statement} class="statement" lang="en">
          {statement}
        </p>
      ))}
      <Grounds {...law} />
      {law.code && (
        <Fold title={t.law.code} isInUse={showsCode}>
          <Code code={law.code} />
        </Fold>
      )}
    </article>
  );
}

function Code({ code }: { code: LawCode }): VNode {
  const { codeLanguage } = fields.value;
  const source = code[codeLanguage];
  return (
    <>
      <div class="row spread">
        <Segments
          label={text.value.law.language}
          options={CODE_LANGUAGES}
          value={codeLanguage}
          nameOf={(language) => LANGUAGE_NAMES[language]}
          onChange={(codeLanguage) => choose({ codeLanguage })}
        />
        {typeof source === "string" && <CopyButton content={source} />}
      </div>
      {typeof source === "string" ? (
        <pre class="source" lang="en" tabIndex={0}>
          {source}
        </pre>
      ) : (
        <LibraryText>{source.message}</LibraryText>
      )}
    </>
  );
}
