/** The fields and the buttons that forms are made of. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

/** Rules and numbers are no prose, so a phone must leave them as they are typed. */
export const VERBATIM = {
  spellcheck: false,
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
} as const;

interface TextFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  placeholder?: string;
  hint?: string;
}

export function TextField({ label, value, onInput, placeholder, hint }: TextFieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={placeholder}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onInput={(event) => onInput(event.currentTarget.value)}
        {...VERBATIM}
      />
      {hint && (
        <span class="hint" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}

interface CheckboxProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Checkbox({ label, isOn, onChange }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface OptionsProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  nameOf: (option: T) => string;
  onChange: (option: T) => void;
}

/** A few options side by side. They are radio buttons, so the arrow keys go through them. */
export function Segments<T>({ label, options, value, nameOf, onChange }: OptionsProps<T>): VNode {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map((option, index) => (
        <label key={index}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{nameOf(option)}</span>
        </label>
      ))}
    </div>
  );
}

export function Select<T>({ label, options, value, nameOf, onChange }: OptionsProps<T>): VNode {
  const id = useId();
  const pick = (index: number): void => onChange(options[index] as T);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(value)}
        onChange={(event) => pick(event.currentTarget.selectedIndex)}
      >
        {options.map((option) => (
          <option key={String(option)} value={String(option)}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FormProps {
  onSubmit: () => void;
  children: ComponentChildren;
}

export function Form({ onSubmit, children }: FormProps): VNode {
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface FoldProps {
  title: string;
  /** A fold opens by itself if something in it is set, since that changes the answer. */
  isInUse?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, isInUse = false, children }: FoldProps): VNode {
  const [isOpen, setIsOpen] = useState(isInUse);
  useEffect(() => setIsOpen((wasOpen) => wasOpen || isInUse), [isInUse]);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
