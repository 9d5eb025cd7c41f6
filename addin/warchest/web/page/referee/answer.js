// An answer from Python that is shown only while what it was worked out from is unchanged.

import { messageOf } from "#dom.js";

/** @template T */
export class Answer {
  #inputs;
  #ask;
  #onAnswer;
  /** @type {{ inputs: unknown[], value?: T, error?: string } | null} */
  #last = null;
  #isAsking = false;

  /**
   * @param {() => unknown[]} inputs Returns all that the answer depends on.
   * @param {() => Promise<T>} ask
   * @param {() => void} onAnswer
   */
  constructor(inputs, ask, onAnswer) {
    this.#inputs = inputs;
    this.#ask = ask;
    this.#onAnswer = onAnswer;
  }

  /**
   * Return the answer for the present inputs. If there is none yet, ask for it and return nothing.
   * @returns {{ value?: T, error?: string }}
   */
  get() {
    const inputs = this.#inputs();
    if (this.#last?.inputs.every((input, index) => input === inputs[index])) return this.#last;
    if (!this.#isAsking) void this.#fetch(inputs);
    return {};
  }

  retry() {
    this.#last = null;
    this.#onAnswer();
  }

  /** @param {unknown[]} inputs */
  async #fetch(inputs) {
    this.#isAsking = true;
    try {
      this.#last = { inputs, value: await this.#ask() };
    } catch (error) {
      this.#last = { inputs, error: messageOf(error) };
    }
    this.#isAsking = false;
    this.#onAnswer();
  }
}
