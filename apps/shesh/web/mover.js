// Builds a play one checker at a time. The server says which steps are open.
import { ask } from './api.js';
import { attempt } from './dom.js';

/** @import { Move, Step, Steps } from './api.js' */

export class Mover {
  /** @type {Step[][]} each move's steps */
  made = [];
  /** @type {Steps | null} */
  state = null;
  /** @type {number | null} */
  selected = null;

  /**
   * @param {string} xgid
   * @param {() => void} redraw
   */
  constructor(xgid, redraw) {
    this.xgid = xgid;
    this.redraw = redraw;
  }

  /** @param {Step[][]} made */
  async goTo(made) {
    if (this.state) this.state.moves = []; // no second move until this one is known
    this.state = await ask('steps', { position: this.xgid, steps: made.flat() });
    this.made = made;
    this.select(null);
  }

  undo() {
    return this.goTo(this.made.slice(0, -1));
  }

  /** @param {number | null} place */
  movesFrom(place) {
    return this.state?.moves.filter((move) => move.from === place) ?? [];
  }

  /** @param {number | null} place */
  select(place) {
    this.selected = this.movesFrom(place).length > 0 ? place : null;
    this.redraw();
    return this.selected !== null;
  }

  /** @param {Move} move */
  make(move) {
    attempt(() => this.goTo([...this.made, move.steps]));
  }

  /** @param {number | null} place */
  drop(place) {
    const move = this.movesFrom(this.selected).find(({ to }) => to === place);
    if (move) this.make(move);
    else this.select(null);
    return Boolean(move);
  }

  /**
   * A checker with one place to go goes there, and a second click plays the higher die.
   * @param {number} place
   */
  click(place) {
    const moves = this.movesFrom(place);
    if (moves.length === 1 && this.selected === null || moves.length > 0 && place === this.selected) this.make(moves[0]);
    else if (!this.drop(place)) this.select(place);
  }

  marks() {
    return {
      diceLeft: this.state?.dice_left,
      selected: this.selected,
      movable: this.selected === null ? [...new Set(this.state?.moves.map(({ from }) => from))] : [],
      targets: this.movesFrom(this.selected).map(({ to }) => to),
    };
  }
}
