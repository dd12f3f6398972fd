// Lays out the picture, its cards and the panel. style.css arranges them for each size of screen.
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, Regions } from "../protocol";
import { Controls, Host } from "./controls";

const FIRST_ROW = 53; // pixels, which stay in sight as the panel scrolls
const PLACES = ["top-left", "top-right", "right", "bottom-left", "bottom", "toward-cells"];

export function Layout({ regions }: { regions: Regions }) {
  const { setting, cards } = regions;
  const inPlace = (place: string) => cards.filter((card) => card.place === place).map(cardOf);
  // A phone has room for the panel only while it is asked for: at its top, or at its page.
  const [opened, open] = useState<"transport" | "page">();
  const { page, exercise, isPlacing } = setting ?? {};
  // A lesson's card and the experiment that it speaks of are needed together.
  const isLab = exercise && page === "models";
  const lastPage = useRef(page);

  useEffect(() => {
    if (lastPage.current) open(exercise && lastPage.current === "models" ? undefined : "page");
    lastPage.current = page;
  }, [page]);
  useEffect(() => {
    if (exercise || isPlacing) open(undefined);
  }, [exercise, isPlacing]);
  useLayoutEffect(() => {
    const section = document.getElementById("page");
    section?.scrollTo(0, 0);
    section?.parentElement?.scrollTo(0, opened === "page" ? section.offsetTop - FIRST_ROW : 0);
  }, [page, opened]);
  useCovered(cards);

  function toggleByTab({ target }: Event) {
    const isOpenTab = (target as Element).closest("[aria-pressed=true]");
    if (isOpenTab) open(opened === "page" ? undefined : "page");
  }

  return (
    <div
      id="layout"
      data-open={isLab ? "lab" : Boolean(opened)}
      data-exercise={Boolean(exercise)}
      data-presenting={setting?.isPresenting}
    >
      <main>
        <canvas tabIndex={0} aria-label={setting?.words.picture} />
        <div id="words" aria-hidden="true" />
        <div id="cards">
          {PLACES.map((place) => (
            <div
              key={place}
              class={place}
              aria-live={place.match(/^(bottom|top-right)$/) ? "polite" : "off"}
            >
              {inPlace(place)}
              {regions.captions
                .filter((words) => (words.place === "caption" ? "bottom" : "top-left") === place)
                .map(captionOf)}
            </div>
          ))}
        </div>
      </main>
      <div id="exercise" aria-live="polite">
        {inPlace("exercise")}
      </div>
      <div id="middle" aria-live="polite">
        {inPlace("middle")}
      </div>
      <div id="panel">
        <section id="transport">
          <Controls of={regions.transport} />
        </section>
        <section id="page">
          <Controls of={regions.page} />
        </section>
      </div>
      <button
        type="button"
        id="handle"
        aria-label={setting?.words.handle}
        aria-expanded={Boolean(opened)}
        onClick={() => open(opened ? undefined : "transport")}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M6 14l6-6 6 6-1.4 1.4-4.6-4.6-4.6 4.6z" />
        </svg>
      </button>
      <nav onClickCapture={toggleByTab}>
        <Controls of={regions.tabs} />
      </nav>
    </div>
  );
}

function cardOf(card: Card) {
  const toward = { "--right": Math.cos(card.angle), "--up": Math.sin(card.angle) };
  return (
    <section
      key={card.id}
      id={`${card.id}-card`}
      class="card"
      style={toward}
      role={card.is_error ? "alert" : undefined}
      data-fleeting={card.is_fleeting}
      data-faded={card.is_faded}
    >
      <div class="words">
        <Controls of={card.controls} />
      </div>
      {card.buttons.length > 0 && (
        <div class="buttons">
          <Controls of={card.buttons} />
        </div>
      )}
    </section>
  );
}

function captionOf({ place, lines, opacity }: Regions["captions"][number]) {
  return (
    <p key={place} class="scene" data-place={place} style={{ opacity }}>
      {lines.join("\n")}
    </p>
  );
}

/** Tell the app where the cards lie, so that its labels keep clear of them. */
function useCovered(cards: Card[]) {
  const { send } = useContext(Host);
  const told = useRef("");
  useEffect(() => {
    const boxes = [...document.querySelectorAll("#cards .card[data-fleeting=false]")].map(
      (card) => {
        const { left, top, right, bottom } = card.getBoundingClientRect();
        return [left, top, right, bottom].map(Math.round);
      },
    );
    if (told.current !== boxes.join()) send({ type: "covered", boxes });
    told.current = boxes.join();
  }, [cards]);
}
