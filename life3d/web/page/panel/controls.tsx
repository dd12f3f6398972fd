// HTML for the app's records of controls. Each shows its record, and decides nothing.
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Control, Send } from "../protocol";

export const Host = createContext({
  send: (() => 0) as Send,
  icons: {} as Record<string, string>,
});

type Of<Type> = { control: Extract<Control, { type: Type }> };

export function Controls({ of }: { of: Control[] }) {
  return of.map((control) => <One key={control.path} control={control} />);
}

function One({ control }: { control: Control }) {
  const use = useSender(control);
  const common = attributesOf(control);
  switch (control.type) {
    case "Row":
    case "Column":
      return (
        <div class={control.type} data-id={control.id}>
          <Controls of={control.children} />
        </div>
      );
    case "Text": {
      const Tag = control.style === "heading" ? "h2" : "p";
      return (
        <Tag class={control.style} data-wraps={control.wraps} style={{ color: control.colour }}>
          {control.label}
        </Tag>
      );
    }
    case "Button":
      return (
        <button
          type="button"
          {...common}
          class={control.style}
          data-id={control.id}
          aria-pressed={control.checked ?? undefined}
          onMouseDown={keepFocus}
          onClick={() => use("press")}
        >
          <Icon icon={control.icon} />
          <span>{control.face || control.label}</span>
        </button>
      );
    case "CheckBox":
      return (
        <label class="CheckBox" title={common.title}>
          <input
            type="checkbox"
            aria-disabled={common["aria-disabled"]}
            checked={control.checked}
            onChange={() => use("change", !control.checked)}
          />
          {control.label}
        </label>
      );
    case "Menu":
      return (
        <select
          {...common}
          value={control.chosen ?? ""}
          onChange={({ currentTarget: menu }) => {
            use("change", Number(menu.value));
            menu.value = String(control.chosen ?? ""); // until the app has agreed
          }}
        >
          <option value="" disabled>
            {control.label}
          </option>
          {control.options.map((option, index) => (
            <option key={option} value={index}>
              {option}
            </option>
          ))}
        </select>
      );
    case "Slider":
      return <Slider control={control} />;
    case "Number":
    case "Field":
      return <Field control={control} />;
    case "Notes":
      return <textarea {...common} readOnly rows={control.lines} value={control.text} />;
    case "Listing":
      return <Listing control={control} />;
    case "Picture":
      return (
        <img
          class="Picture"
          alt={control.label}
          src={sourceOf(control.thumbnail)}
          width={control.size}
        />
      );
    case "ProgressBar":
      return (
        <label class="ProgressBar">
          {control.words}
          <progress aria-label={control.label} value={control.share || undefined} />
        </label>
      );
    case "Chart":
      return (
        <img
          class="Chart"
          alt={control.label}
          src={sourceOf(control.subject)}
          onMouseUp={({ offsetX, offsetY, currentTarget: { clientWidth, clientHeight } }) =>
            use("press", [offsetX / clientWidth, offsetY / clientHeight])
          }
        />
      );
    case "Space":
      return <span class="Space" />;
  }
}

/** A disabled control can still be pressed, and the app then says why it is disabled. */
function attributesOf({ label, tip, why_disabled }: Control) {
  return {
    "aria-label": label,
    "aria-disabled": Boolean(why_disabled),
    title: why_disabled || tip || undefined,
  };
}

function useSender({ path }: Control) {
  const { send } = useContext(Host);
  return (act: "press" | "change" | "enter", value?: unknown) =>
    send({ type: "use", path, act, value });
}

/** After a tap or a click, the keys stay with the picture. */
function keepFocus(event: Event) {
  event.preventDefault();
  if (document.activeElement?.matches("input, select"))
    (document.activeElement as HTMLElement).blur();
}

export const sourceOf = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

function Icon({ icon, colour }: { icon: string; colour?: string | null }) {
  const outline = useContext(Host).icons[icon];
  if (!outline) return icon ? <img alt="" src={sourceOf(icon)} /> : null;
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" style={{ color: colour }}>
      <path d={outline} />
    </svg>
  );
}

function Slider({ control }: Of<"Slider">) {
  const use = useSender(control);
  const [held, hold] = useState<number>();
  return (
    <label class="Row">
      <input
        type="range"
        {...attributesOf(control)}
        max={control.most}
        value={held ?? control.value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          hold(valueAsNumber);
          use("change", valueAsNumber);
        }}
        onChange={() => hold(undefined)}
      />
      {control.reading && <output class="muted">{control.reading}</output>}
    </label>
  );
}

/** What is being typed stays, until it is taken or the field is left. */
function Field({ control }: Of<"Field" | "Number">) {
  const use = useSender(control);
  const [typed, setTyped] = useState<string>();
  const isNumber = control.type === "Number";
  const text = typed ?? String(isNumber ? control.value : control.text);

  function enter() {
    const number = Number(text.normalize("NFKC")); // Japanese input types wide digits
    if (!isNumber) use("enter", text);
    else if (text && Number.isFinite(number)) use("enter", number);
  }

  function leave() {
    if (typed !== undefined && (isNumber || control.enters_on_leaving)) enter();
    if (isNumber || !control.button) setTyped(undefined);
  }

  return (
    <form
      class="Row"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        enter();
      }}
    >
      <input
        {...attributesOf(control)}
        inputMode={isNumber ? "decimal" : "text"}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        placeholder={control.label}
        value={text}
        onBlur={leave}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          if (!isNumber && control.is_live) use("change", value);
        }}
      />
      {!isNumber && control.button && (
        <button type="submit" class="narrow">
          {control.button}
        </button>
      )}
    </form>
  );
}

function Listing({ control }: Of<"Listing">) {
  const use = useSender(control);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    const rows = list.current;
    const row = rows?.children[control.marked ?? -1] as HTMLElement | undefined;
    if (!rows || !row) return;
    const lowest = row.offsetTop + row.offsetHeight - rows.clientHeight;
    rows.scrollTop = Math.max(lowest, Math.min(rows.scrollTop, row.offsetTop));
  }, [control.marked]);
  return (
    <ul class="Listing" aria-label={control.label} ref={list}>
      {control.items.map(({ text, icon, colour, tip, is_heading }, row) => (
        <li key={row}>
          {is_heading ? (
            <h3 class="heading">{text}</h3>
          ) : (
            <button
              type="button"
              title={tip || undefined}
              aria-current={row === control.marked}
              onMouseDown={keepFocus}
              onClick={() => use("press", row)}
            >
              <Icon icon={icon} colour={colour} />
              <span>{text}</span>
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
