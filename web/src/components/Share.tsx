import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

import { writeLink } from "../state/link.ts";
import { fields } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { CopyButton } from "./CopyButton.tsx";

/** The Share button, and the dialog that it opens. */
export function Share(): VNode {
  const t = text.value;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [shared, setShared] = useState<{ link: string | undefined } | undefined>(undefined);
  useEffect(() => {
    if (shared) {
      dialog.current?.showModal();
    }
  }, [shared]);

  async function share(): Promise<void> {
    const hash = await writeLink(fields.value);
    setShared({ link: hash && new URL(hash, location.href).href });
  }

  return (
    <>
      <button type="button" onClick={() => void share()}>
        {t.share.button}
      </button>
      <dialog ref={dialog} aria-labelledby={id}>
        <h2 id={id}>{t.share.title}</h2>
        <p>{shared?.link ? t.share.about : t.share.tooLong}</p>
        {shared?.link && (
          <input
            type="text"
            readOnly
            aria-label={t.share.link}
            value={shared.link}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
        <div class="actions">
          {shared?.link && <CopyButton content={shared.link} />}
          <button type="button" onClick={() => dialog.current?.close()}>
            {t.close}
          </button>
        </div>
      </dialog>
    </>
  );
}
