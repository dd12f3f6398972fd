// Sends the keys that the app knows, spelt as in its table of actions.
import type { Send } from "./protocol";

const NAMES: Record<string, string> = {
  " ": "Space",
  Enter: "Return",
  Escape: "Esc",
  Delete: "Del",
  PageUp: "PgUp",
  PageDown: "PgDown",
};
const PASTE = "Ctrl+V"; // the paste event follows it, with the text

export function watchKeys(known: string[], send: Send) {
  const focused = (selector: string) => Boolean(document.activeElement?.matches(selector));

  document.onkeydown = (event) => {
    const key = spelt(event);
    const isForControl =
      (focused("input, select, textarea, dialog *") && key !== "Esc") ||
      (focused("button") && (key === "Space" || key === "Return"));
    if (isForControl || event.altKey || key === PASTE || !known.includes(key)) return;
    if (key === "Esc" && focused("dialog *")) return;
    event.preventDefault();
    send({ type: "key", key, inView: focused("body, canvas"), isRepeat: event.repeat });
    if (key === "Esc") document.querySelector("canvas")?.focus();
  };
  document.onpaste = ({ clipboardData }) => {
    if (!focused("input")) send({ type: "paste", text: clipboardData?.getData("text") ?? "" });
  };
}

function spelt({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent) {
  const letter = key === "Process" ? code.slice(-1) : key; // while Japanese input is on
  const name =
    NAMES[key] ?? (letter.length === 1 ? letter.toUpperCase() : key.replace("Arrow", ""));
  const isSymbol = /^[^A-Z]$/.test(name); // many keyboards need Shift for + or for digits
  return (ctrlKey || metaKey ? "Ctrl+" : "") + (shiftKey && !isSymbol ? "Shift+" : "") + name;
}
