/** The part of the panel in which a player says what one of their runners tries, picks a skill and rolls. */
/** @import { ChaseChoice, ChaseTurn, Roll as Dice, Wish } from "../../types/protocol" */
/** @import { Guard } from "../guard.js" */

import { wish } from "../pages/views.js";
import { diceOf } from "../rolls.js";
import { rollTrial } from "../versions.js";
import { say } from "../words.js";
import { button, make } from "./elements.js";
import { actorLike } from "./likeness.js";

const BEST_CHOICES = 3;
const MOST_WORDS = 200;

/** It lasts for as long as its runner has something to do, so that nothing typed is lost when others roll. */
export class TurnForm {
  element = make("form", "turn");
  #guard;
  /** @type {ChaseTurn | undefined} */
  #turn;
  #words = Object.assign(make("input", "words"), { type: "text", maxLength: MOST_WORDS, placeholder: say("Chase.Words") });
  #problem = Object.assign(make("p", "problem"), { role: "alert" });
  #choice = 0;
  #reacting = false;
  #busy = false;
  /** Set when the player has pressed Roll and only Headlong's leave is awaited. */
  #rollAtOnce = false;
  /** @type {{stamp: string, roll: Dice} | undefined} Dice that Headlong has not taken. They are sent again, not rolled again. */
  #unsent;

  /** @param {Guard} guard */
  constructor(guard) {
    this.#guard = guard;
    this.#words.ariaLabel = say("Chase.Words");
    this.element.addEventListener("submit", guard.wrap((event) => {
      event.preventDefault();
      return this.#submit();
    }));
  }

  /** @param {ChaseTurn} turn */
  show(turn) {
    const before = this.#turn;
    if (JSON.stringify(turn) === JSON.stringify(before)) return;
    this.#turn = turn;
    const turnedDown = before?.stage === "wait" && turn.stage === "choose" && !this.#busy;
    this.#problem.textContent = turnedDown && before.stamp.startsWith(turn.stamp) ? say("Chase.TurnedDown") : "";
    if (before?.stage === "roll" && turn.stage === "choose") this.#words.value = "";
    if (turn.stage === "choose" && turn.stamp !== before?.stamp) [this.#choice, this.#reacting] = [0, false];
    this.#draw();
    if (turn.stage === "roll" && this.#rollAtOnce) this.#guard.wrap(() => this.#roll(turn))();
    this.#rollAtOnce = false;
  }

  #draw() {
    const turn = this.#turn;
    if (!turn) return;
    const typing = document.activeElement === this.#words;
    const folded = turn.stage === "choose" && turn.occasion === "reaction" && !this.#reacting;
    this.element.classList.toggle("headlong-chase-folded", folded);
    this.element.replaceChildren(...(folded ? [this.#offer(turn)] : this.#parts(turn)), this.#problem);
    if (typing) this.#words.focus();
  }

  /** @param {ChaseTurn} turn */
  #offer({ name }) {
    return this.#button(say("Chase.OfferReaction", { name }), "", () => {
      this.#reacting = true;
      this.#draw();
      this.#words.focus();
    });
  }

  /** @param {ChaseTurn} turn */
  #parts(turn) {
    const title = make("b", "", say(`Chase.Title.${turn.occasion}`, { name: turn.name }));
    const said = turn.words ? [make("p", "quiet", `“${turn.words}”`)] : [];
    if (turn.stage === "wait") {
      const takeBack = this.#button(say("Chase.TakeBack"), "", () => this.#ask({ kind: "chase-take-back", who: turn.who, stamp: turn.stamp }));
      return [title, ...said, make("div", "row", make("span", "", say("Chase.Waiting", { check: turn.choices[0].name })), takeBack)];
    }
    if (turn.stage === "roll" || turn.choices.length === 1) {
      return [title, ...said, submit(say("Chase.RollCheck", { check: captionOf(turn.choices[0]) }))];
    }
    return [title, this.#words, this.#choices(turn), submit(say(turn.needs_nod ? "Chase.Ask" : "Chase.Roll"))];
  }

  /** @param {ChaseTurn} turn */
  #choices({ choices }) {
    /** @param {number} index */
    const pick = (index) => {
      this.#choice = index;
      this.#draw();
    };
    const best = choices.slice(0, BEST_CHOICES).map((choice, index) => {
      const made = this.#button(captionOf(choice), "choice", () => pick(index));
      made.ariaPressed = `${index === this.#choice}`;
      return made;
    });
    const others = make("select", this.#choice < BEST_CHOICES ? "choice" : "choice chosen", new Option(say("Chase.Other"), "0"));
    others.append(...choices.map((choice, index) => new Option(captionOf(choice), `${index}`, false, index === this.#choice)).slice(BEST_CHOICES));
    others.ariaLabel = say("Chase.Other");
    others.addEventListener("change", this.#guard.wrap(() => pick(Number(others.value))));
    return make("div", "choices", ...best, others);
  }

  /** @param {string} text @param {string} names @param {() => unknown} pressed */
  #button(text, names, pressed) {
    return button(text, names, this.#guard.wrap(pressed));
  }

  async #submit() {
    const turn = this.#turn;
    if (!turn || this.#busy) return;
    if (turn.stage === "roll") return this.#roll(turn);
    this.#rollAtOnce = !turn.needs_nod;
    const words = this.#words.value.toWellFormed();
    if (!(await this.#ask({ kind: "chase-try", who: turn.who, stamp: turn.stamp, choice: this.#choice, words }))) this.#rollAtOnce = false;
  }

  /** @param {ChaseTurn} turn */
  async #roll({ who, stamp, likeness, choices: [choice] }) {
    if (this.#unsent?.stamp !== stamp) {
      this.#busy = true;
      const actor = actorLike(likeness);
      const roll = await (actor ? rollTrial(actor, choice) : Promise.resolve(null)).finally(() => (this.#busy = false));
      if (!roll) return void (this.#problem.textContent = say("Chase.NoRoll"));
      this.#unsent = { stamp, roll: diceOf(roll) };
    }
    if (await this.#ask({ kind: "chase-roll", who, stamp, roll: this.#unsent.roll })) this.#unsent = undefined;
  }

  /** @param {Wish} wanted @returns {Promise<boolean>} Whether it was granted. */
  async #ask(wanted) {
    this.#busy = true;
    const refusal = await wish(wanted);
    this.#busy = false;
    this.#problem.textContent = refusal;
    return !refusal;
  }
}

/** @param {string} text */
function submit(text) {
  return Object.assign(make("button", "main", text), { type: "submit" });
}

/** @param {ChaseChoice} choice */
function captionOf({ name, bonus, edge }) {
  const check = `${name} ${bonus < 0 ? "−" : "+"}${Math.abs(bonus)}`;
  return edge === "normal" ? check : say(`Chase.Edge.${edge}`, { check });
}
