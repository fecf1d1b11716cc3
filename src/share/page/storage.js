// Keeps values across reloads where the browser allows it, and until the tab closes where it doesn't.

export class Shelf {
  /** @type {Map<string, string>} What the browser would not take. */
  #unsaved = new Map();
  #prefix;
  #complain;

  /**
   * @param {string} name Pages on one disk or site share their storage, so each game has its own part.
   * @param {(trouble: string) => void} complain
   */
  constructor(name, complain) {
    this.#prefix = `indes ${JSON.stringify(name)} `;
    this.#complain = complain;
  }

  /** @returns {Record<string, string | undefined>} */
  get #saved() {
    try {
      return localStorage ?? {};
    } catch {
      return {};
    }
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} otherwise
   * @returns {T}
   */
  get(key, otherwise) {
    try {
      const text = this.#unsaved.get(this.#prefix + key) ?? this.#saved[this.#prefix + key];
      return JSON.parse(text ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + key, text);
      this.#unsaved.delete(this.#prefix + key);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "This browser's storage is full" : "This browser refuses to store anything";
      if (this.#unsaved.size === 0) this.#complain(`${cause}. Send your fights before you close the page.`);
      this.#unsaved.set(this.#prefix + key, text);
    }
  }

  /**
   * The keys that begin so, in order. Another tab may have added some.
   * @param {string} start
   */
  keys(start) {
    const all = new Set([...Object.keys(this.#saved), ...this.#unsaved.keys()]);
    const own = [...all].filter((key) => key.startsWith(this.#prefix + start));
    return own.map((key) => key.slice(this.#prefix.length)).sort();
  }
}
