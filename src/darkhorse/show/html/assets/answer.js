// What an answer does with no server: its tables sort, and its slots say who may get there.
"use strict";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const words = heading.classList.contains("words");
  const risingFirst = words || ["Seed", "Rank", "Season"].includes(heading.textContent);
  const rising = heading.ariaSort ? heading.ariaSort === "descending" : risingFirst;
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return words ? cell.textContent : parseFloat(cell.dataset.value ?? cell.textContent.replaceAll(",", "")) || 0;
  };
  const order = (a, b) => (words ? a.localeCompare(b, undefined, { numeric: true }) : a - b);
  body.append(...[...body.rows].sort((a, b) => (rising ? 1 : -1) * order(key(a), key(b))));
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
}

const MOST_ROWS = 8;
const card = element("div", { id: "card", hidden: true, role: "tooltip" });
document.body.append(card);

// A slot in the first column shows one team's rounds. Any other shows the teams that may reach it.
function cardRows(odds, slot, whole) {
  const stage = Number(slot.dataset.stage), own = Number(slot.dataset.line);
  const named = (line) => `${odds.seeds[line] || ""} ${odds.teams[line]}`.trim();
  if (stage < 0) {
    const stages = [...odds.milestones.keys()].filter((at) => odds.games[at][own]);
    return [named(own), stages.map((at) => ({ label: odds.milestones[at], stage: at, line: own })), 0];
  }
  const [start, end] = slot.dataset.lines.split(" ").map(Number);
  const chances = odds.chances[stage];
  const lines = [...chances.keys()].slice(start, end).filter((line) => chances[line] > 0);
  lines.sort((a, b) => chances[b] - chances[a]);
  const shown = lines.filter((line, place) => whole || place < MOST_ROWS || line === own);
  const last = stage === odds.milestones.length - 1;
  const title = last ? "Who wins the title" : `Who reaches the ${odds.milestones[stage].toLowerCase()}`;
  const rows = shown.map((line) => ({ label: named(line), stage, line, own: line === own }));
  return [title, rows, lines.length - shown.length];
}

function actionButton(label, verb, settings) {
  const button = element("button", { type: "button", className: "small" }, label);
  Object.assign(button.dataset, { verb, settings });
  return button;
}

// A finger cannot point, so a tap opens the card as a sheet, with buttons in place of the click.
function showCard(slot, asSheet) {
  const bracket = slot.closest(".bracket");
  const odds = (bracket.odds ??= JSON.parse(bracket.dataset.odds));
  if (!odds) return;
  const canLock = asSheet && odds.lockable && bracket.querySelector("[data-verb]");
  const [title, rows, more] = cardRows(odds, slot, asSheet);
  const body = rows.map(({ label, stage, line, own }) => {
    const chance = odds.chances[stage][line];
    const bar = element("span", { className: "bar" });
    bar.style.width = `${100 * chance}%`;
    const lock = JSON.stringify({ lock: `${odds.teams[line]}:${stage + odds.firstRound}` });
    return element("tr", { className: own ? "own" : "" },
      element("td", { className: "words" }, label),
      element("td", { className: "track" }, bar),
      element("td", {}, odds.chanceTexts[stage][line]),
      element("td", {}, odds.shareTexts[stage][line]),
      element("td", {}, canLock && chance > 0 && chance < 1 ? actionButton("Lock", "add", lock) : ""));
  });
  const head = element("tr", {}, element("th", { className: "words", colSpan: 2 }, title),
    ...["Chance", "Picked by", ""].map((text) => element("th", {}, text)));
  const { does, verb, settings } = slot.dataset;
  const foot = asSheet
    ? [does ? actionButton(does, verb, settings) : "", element("button", { className: "small" }, "Close")]
    : [[more && `${more} more teams.`, does && `Click or Enter: ${does}.`].filter(Boolean).join(" ")];
  card.replaceChildren(
    element("div", { className: "rows" }, element("table", {}, element("thead", {}, head), element("tbody", {}, ...body))),
    element("p", { className: "aside" }, ...foot));
  hideCard();
  Object.assign(card, { hidden: false, className: asSheet ? "sheet" : "" });
  slot.setAttribute("aria-describedby", card.id);
  card.style.left = card.style.top = "";
  if (asSheet) return;
  const box = slot.getBoundingClientRect(), { offsetWidth: width, offsetHeight: height } = card;
  const below = box.bottom + height + 12 < innerHeight || box.top < height + 12;
  card.style.left = `${scrollX + Math.max(6, Math.min(box.left, document.documentElement.clientWidth - width - 6))}px`;
  card.style.top = `${scrollY + (below ? box.bottom + 6 : box.top - height - 6)}px`;
}

function hideCard() {
  card.hidden = true;
  document.querySelector("[aria-describedby=card]")?.removeAttribute("aria-describedby");
}

let touching = false;
addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"));
addEventListener("keydown", (event) => {
  touching = false;
  if (event.key === "Escape") hideCard();
});
addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "mouse") return;
  const slot = target.closest?.("button.slot");
  if (slot) showCard(slot, false);
  else if (card.className !== "sheet") hideCard();
});
addEventListener("focusin", ({ target }) => {
  if (target.matches("button.slot:focus-visible")) showCard(target, false);
  else if (!card.contains(target)) hideCard();
});
addEventListener("click", (event) => {
  const slot = event.target.closest("button.slot"), sort = event.target.closest("button.sort");
  if (slot && touching) {
    showCard(slot, true);
    event.stopPropagation();
  } else if (!card.contains(event.target) || event.target.closest("button")) hideCard();
  event.target.closest(".skip")?.parentElement.querySelector(".end").focus();
  if (sort) sortBy(sort.parentElement);
}, true);
