// Builds a play one checker at a time. The engine says which steps are open.
import { ask, queryAt } from './api.js';
import { inTurn } from './tasks.js';

/** @import { Move, Step, Steps } from './api.js' */

export class Mover {
  /** @type {number | null} */
  #selected = null;

  /**
   * @param {string} xgid
   * @param {Step[][]} made each move's steps
   * @param {Steps} state
   * @param {(mover: Mover) => void} onChange
   */
  constructor(xgid, made, state, onChange) {
    this.xgid = xgid;
    this.made = made;
    this.state = state;
    this.onChange = onChange;
  }

  /** @type {(xgid: string, made: Step[][], onChange: (mover: Mover) => void, signal: AbortSignal) => Promise<Mover>} */
  static async begin(xgid, made, onChange, signal) {
    return new Mover(xgid, made, await ask('steps', { ...queryAt(xgid), steps: made.flat() }, signal), onChange);
  }

  /** Null until a whole play is on the board, unless there is no choice. */
  get play() {
    return this.state.play ?? this.state.forced;
  }

  /** @param {Step[][]} made */
  async goTo(made) {
    this.state = await ask('steps', { ...queryAt(this.xgid), steps: made.flat() });
    this.made = made;
    this.#select(null);
  }

  undo() {
    inTurn(() => this.goTo(this.made.slice(0, -1)));
  }

  /** @param {number | null} place */
  #movesFrom(place) {
    return this.state.moves.filter((move) => move.from === place);
  }

  /** @param {number | null} place */
  #select(place) {
    this.#selected = this.#movesFrom(place).length > 0 ? place : null;
    this.onChange(this);
    return this.#selected !== null;
  }

  /** @param {number | null} place */
  #moveTo(place) {
    return this.#movesFrom(this.#selected).find(({ to }) => to === place);
  }

  /** @type {(move: Move | undefined, otherwiseSelect: number | null) => unknown} */
  #make(move, otherwiseSelect) {
    return move ? this.goTo([...this.made, move.steps]) : this.#select(otherwiseSelect);
  }

  /**
   * A checker with one place to go goes there, and a second click plays the higher die.
   * @param {number} place
   */
  click(place) {
    inTurn(() => {
      const moves = this.#movesFrom(place);
      const goes = place === this.#selected || (moves.length === 1 && this.#selected === null);
      const [byHigherDie] = moves.filter(({ steps }) => steps.length === 1).sort((a, b) => a.to - b.to);
      return this.#make(goes ? byHigherDie : this.#moveTo(place), place);
    });
  }

  /** @param {number} place */
  lift(place) {
    return this.#select(place);
  }

  /** @param {number | null} place */
  drop(place) {
    inTurn(() => this.#make(this.#moveTo(place), null));
  }

  marks() {
    return {
      diceLeft: this.state.dice_left,
      selected: this.#selected,
      movable: this.#selected === null ? [...new Set(this.state.moves.map(({ from }) => from))] : [],
      targets: this.#movesFrom(this.#selected).map(({ to }) => to),
    };
  }
}
