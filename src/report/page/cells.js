// The cells that play: which is chosen, and moving among them by keys.

const CELL = "a[data-clip]";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {ParentNode} within
 * @returns {HTMLAnchorElement[]}
 */
export function cellsIn(within) {
  return [...within.querySelectorAll(CELL)].filter((cell) => cell instanceof HTMLAnchorElement);
}

/** @param {EventTarget | null} target */
export function cellAround(target) {
  const cell = target instanceof Element ? target.closest(CELL) : null;
  return cell instanceof HTMLAnchorElement ? cell : null;
}

/**
 * A table is one stop for Tab, however many cells it has.
 * @param {HTMLAnchorElement} stop
 */
function makeTabStop(stop) {
  for (const cell of cellsIn(stop.closest("table") ?? stop)) cell.tabIndex = cell === stop ? 0 : -1;
}

/**
 * Marks a cell wherever it is listed, and unfolds it.
 * @param {HTMLAnchorElement} chosen
 */
export function choose(chosen) {
  for (const old of document.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  for (const cell of cellsIn(document)) {
    if (cell.hash === chosen.hash) cell.setAttribute("aria-current", "true");
  }
  chosen.closest("details")?.setAttribute("open", "");
  makeTabStop(chosen);
}

/**
 * The next cell that plays, in a direction.
 * @param {HTMLAnchorElement} from
 * @param {[number, number]} way
 */
function neighbour(from, [across, down]) {
  const rows = from.closest("table")?.rows ?? [];
  let [x, y] = [from.closest("td")?.cellIndex ?? 0, from.closest("tr")?.rowIndex ?? 0];
  for (;;) {
    [x, y] = [x + across, y + down];
    const place = rows[y]?.cells[x];
    const [cell] = place ? cellsIn(place) : [];
    if (cell || !place) return cell;
  }
}

export function enableArrows() {
  for (const table of document.querySelectorAll("table")) {
    cellsIn(table).slice(0, 1).forEach(makeTabStop);
    table.addEventListener("keydown", (event) => {
      const [from, way] = [cellAround(event.target), ARROWS[event.key]];
      if (!from || !way || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = neighbour(from, way) ?? from;
      makeTabStop(next);
      next.focus();
    });
  }
}
