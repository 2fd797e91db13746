/** Saving a table as CSV or as a picture. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { FailureMessage } from "../../components/AnswerPane.tsx";
import { solver } from "../../library/client.ts";
import type { Failure, TableQuestion } from "../../library/protocol.ts";
import { nameOfRules } from "../../state/game.ts";
import { limits } from "../../state/preferences.ts";
import { text } from "../../text/index.ts";
import { type Subject, drawingOf, paintOn } from "./drawing/index.ts";
import { PALETTES } from "./drawing/marks.ts";

/** A saved picture is the same from any screen, and light, as paper is. */
const PICTURE = { width: 800, scale: 2, palette: PALETTES.light };
/** A download has begun long before its address is withdrawn. */
const ADDRESS_LIFE_MS = 60_000;

function download(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), ADDRESS_LIFE_MS);
}

interface Props {
  question: TableQuestion;
  /** A table that is no plane of numbers has no picture. */
  subject: Subject | undefined;
  title: string;
}

export function Downloads({ question, subject, title }: Props): VNode {
  const t = text.value.table;
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const [isWriting, setIsWriting] = useState(false);
  const name = nameOfRules(question.setup.rules) ?? "table";

  async function saveCsv(): Promise<void> {
    setIsWriting(true);
    const result = await solver.ask("csv", question, { limits: limits.value });
    setIsWriting(false);
    setFailure(result.failure);
    if (result.value) {
      download(new Blob([result.value.bytes], { type: "text/csv" }), `${name}.csv`);
    }
  }

  function savePicture(subject: Subject): void {
    const canvas = document.createElement("canvas");
    paintOn(canvas, drawingOf(subject, { ...PICTURE, title }), PICTURE.width, PICTURE.scale);
    canvas.toBlob((file) => {
      if (file) {
        download(file, `${name}.png`);
      }
    });
  }

  return (
    <>
      <div class="actions">
        <button type="button" onClick={() => void saveCsv()}>
          {isWriting ? text.value.working : t.saveCsv}
        </button>
        {subject && (
          <button type="button" onClick={() => savePicture(subject)}>
            {t.savePicture}
          </button>
        )}
      </div>
      {failure && <FailureMessage failure={failure} />}
    </>
  );
}
