import { X } from "lucide-react";
import { useState } from "react";
import type { ComponentProps, KeyboardEvent } from "react";
import { IconButton } from "../ui/Button";
import { onKeys } from "../ui/keys";
import { Labelled } from "./Labelled";
import type { ControlProps } from "./Labelled";

interface TextInputProps extends ComponentProps<"input"> {
  value: string;
  onText: (text: string) => void;
}

/** Shows what was typed until it is left, since `1.` on the way to `1.5` has no value of its own. */
export function TextInput({ value, onText, ...rest }: TextInputProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      {...rest}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        onText(target.value);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

interface RenameProps {
  label: string;
  value: string;
  hint?: string;
  disabled?: boolean;
  refusal: (text: string) => string | undefined;
  onRename: (text: string) => void;
}

/** For a name that others refer to: it changes when it is left, and only to one that is valid. */
export function Rename({ label, value, hint, disabled, refusal, onRename }: RenameProps) {
  const [typed, setTyped] = useState<string>();
  const message = typed === undefined || typed === value ? undefined : refusal(typed);
  function commit() {
    if (typed === undefined || message) return;
    setTyped(undefined);
    if (typed !== value) onRename(typed);
  }
  return (
    <Labelled
      label={label}
      hint={hint}
      problems={message ? [{ message: `${message} It is still ${value}.` }] : []}
    >
      {(control) => (
        <input
          {...control}
          spellCheck={false}
          autoComplete="off"
          disabled={disabled}
          value={typed ?? value}
          data-refused={message}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={commit}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            commit();
            if (message) event.preventDefault();
          }}
        />
      )}
    </Labelled>
  );
}

export interface Option {
  value: string;
  label?: string;
}

interface SelectProps extends ComponentProps<"select"> {
  value: string;
  options: Option[];
  /** The label of the empty choice, if there is one. */
  none?: string;
  /** Whether choosing does something, and leaves the list empty again. */
  acts?: boolean;
  onChoose: (value: string) => void;
}

const BROWSING_KEY = /^(Arrow\w+|Page\w+|Home|End)$/;

/** A value that is not among the options is shown all the same, and so is never lost. */
export function Select({ value, options, none, acts, onChoose, ...rest }: SelectProps) {
  const isListed =
    options.some((option) => option.value === value) || (value === "" && none !== undefined);
  // On a closed list these keys would choose each option that they pass.
  function openToBrowse(event: KeyboardEvent<HTMLSelectElement>) {
    const { key, altKey, ctrlKey, metaKey, currentTarget } = event;
    const browses = BROWSING_KEY.test(key) || (acts && /^\S$/.test(key));
    if (!browses || altKey || ctrlKey || metaKey || !("showPicker" in currentTarget)) return;
    event.preventDefault();
    currentTarget.showPicker();
  }
  return (
    <select
      {...rest}
      value={value}
      onKeyDown={openToBrowse}
      onChange={({ target }) => onChoose(target.value)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {!isListed && <option value={value}>{value}</option>}
      {options.map((option, index) => (
        <option key={index} value={option.value}>
          {option.label ?? option.value}
        </option>
      ))}
    </select>
  );
}

interface AdderProps extends ControlProps {
  prompt: string;
  /** Without options, anything may be typed. */
  options?: string[];
  onAdd: (value: string) => void;
}

export function Adder({ prompt, options, onAdd, ...control }: AdderProps) {
  const [typed, setTyped] = useState("");
  if (options) {
    return (
      <Select
        {...control}
        className="adder"
        acts
        value=""
        none={prompt}
        options={options.map((value) => ({ value }))}
        onChoose={onAdd}
      />
    );
  }
  function add() {
    if (typed) onAdd(typed);
    setTyped("");
  }
  return (
    <input
      {...control}
      className="adder"
      placeholder={prompt}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={add}
      onKeyDown={onKeys({ Enter: add })}
    />
  );
}

interface ChipsProps extends ControlProps {
  values: string[];
  options?: string[];
  disabled: boolean;
  onAdd: (value: string) => void;
  onRemove: (index: number) => void;
}

export function Chips({ values, options, disabled, onAdd, onRemove, ...control }: ChipsProps) {
  return (
    <div className="chips">
      {values.map((value, index) => (
        <span key={index} className="chip">
          {value}
          {!disabled && (
            <IconButton icon={X} label={`Remove ${value}`} onClick={() => onRemove(index)} />
          )}
        </span>
      ))}
      {disabled && values.length === 0 && <span className="muted">None</span>}
      {!disabled && (
        <Adder
          {...control}
          prompt={options ? "Add a field…" : "Type, then press Enter"}
          options={options?.filter((option) => !values.includes(option))}
          onAdd={onAdd}
        />
      )}
    </div>
  );
}
