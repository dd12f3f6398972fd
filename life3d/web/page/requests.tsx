// What the app asks of the browser: sound, the clipboard, files and questions.

import { render } from "preact";
import { sourceOf } from "./panel/controls";
import type { Request, Send } from "./protocol";

let audio: AudioContext | undefined;
// Safari lets sound begin only during a touch.
document.addEventListener("pointerup", () => audio?.resume());

export async function serve(request: Request, send: Send, open: (file?: File) => void) {
  const answer = (text: string | null) => text !== null && send({ type: "answer", text });

  switch (request.type) {
    case "sound": {
      audio ??= new AudioContext();
      const buffer = audio.createBuffer(1, request.samples.values.length, request.rate);
      buffer.getChannelData(0).set(request.samples.values);
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      return source.start();
    }
    // Over plain HTTP there is no clipboard, and elsewhere the user may refuse it.
    case "copy":
      try {
        return await navigator.clipboard.writeText(request.text);
      } catch {
        return copyBySelecting(request.text) || prompt(request.advice, request.text);
      }
    case "paste":
      try {
        return answer(await navigator.clipboard.readText());
      } catch {
        return answer(prompt(request.question));
      }
    case "ask":
      return answer(prompt(request.question, request.usual));
    case "choose file": {
      const input = document.querySelector("#file") as HTMLInputElement; // Safari drops a loose one
      input.value = "";
      input.onchange = () => open(input.files?.[0]);
      return input.click();
    }
    case "download":
      return download(request.name, new Blob([request.data], { type: "application/octet-stream" }));
    case "plot": {
      const image = Object.assign(new Image(), { src: sourceOf(request.svg) });
      await image.decode();
      const [width, height] = [3 * image.width, 3 * image.height];
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
      return canvas.toBlob((png) => png && download(request.name, png));
    }
    case "entered":
      if (document.activeElement?.ariaLabel !== request.label) return; // the user has moved on
      return (document.activeElement as HTMLElement).blur();
    case "reload":
      return location.reload();
    case "help":
      return showHelp(request);
  }
}

function download(name: string, file: Blob) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function copyBySelecting(text: string) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}

function showHelp({ title, rows, close }: Extract<Request, { type: "help" }>) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  render(
    <form method="dialog">
      <header class="Row">
        <h2 class="title">{title}</h2>
        <button type="submit" class="narrow">
          {close}
        </button>
      </header>
      <dl>
        {rows.map(([key, effect]) => (
          <div key={key}>
            <dt class="key">{key}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </form>,
    dialog,
  );
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}
