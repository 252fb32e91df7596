import { onlyKeys, violate } from "./strict.js";

const TERMS = {
  Die: ["number", "faces", "modifiers", "results"],
  OperatorTerm: ["operator"],
  NumericTerm: ["number"],
};

/** Faces that a test wants rolled next. */
export const loaded = [];

export class Roll {
  constructor(formula) {
    this.formula = formula;
  }

  static fromData(data) {
    onlyKeys("Roll", data, ["class", "options", "dice", "formula", "total", "evaluated", "terms"]);
    for (const term of data.terms) {
      onlyKeys(term.class, term, ["class", "options", "evaluated", ...(TERMS[term.class] ?? violate(`No term ${term.class}`))]);
      if (term.evaluated !== data.evaluated) violate("A roll mixes evaluated terms with others");
    }
    if (data.total !== sum(data.terms)) violate(`${data.formula} does not total ${data.total}`);
    return Object.assign(new Roll(data.formula), { terms: data.terms, total: data.total });
  }

  get dice() {
    return this.terms.filter((term) => term.class === "Die");
  }

  async evaluate() {
    const [, count, faces, least, edge, sign, bonus] = /^(\d+)d(\d+)(?:min(\d+))?(k[hl]|adv|dis)? ([+-]) (\d+)$/.exec(this.formula);
    const length = ["adv", "dis"].includes(edge) ? 2 : count;
    const rolled = Array.from({ length }, () => loaded.shift() ?? 1 + Math.floor(Math.random() * faces));
    const kept = rolled.indexOf(["kl", "dis"].includes(edge) ? Math.min(...rolled) : Math.max(...rolled));
    // A die that a minimum lifts keeps its face, and is marked as rerolled though it may still count.
    const lifted = (result) => (result < least ? { count: +least, rerolled: true } : {});
    const results = rolled.map((result, index) => ({ result, active: !edge || index === kept, ...lifted(result) }));
    const term = (name, fields) => ({ class: name, options: {}, evaluated: true, ...fields });
    this.terms = [
      term("Die", { number: +count, faces: +faces, modifiers: [least && `min${least}`, edge].filter(Boolean), results }),
      term("OperatorTerm", { operator: sign }),
      term("NumericTerm", { number: +bonus }),
    ];
    this.total = sum(this.terms);
    return this;
  }

  toJSON() {
    const { formula, terms, total } = this;
    return { class: "Roll", options: {}, dice: [], formula, terms, total, evaluated: true };
  }
}

function sum(terms) {
  let [total, sign] = [0, 1];
  for (const term of terms) {
    if (term.operator) sign = term.operator === "-" ? -1 : 1;
    else total += sign * (term.results?.reduce((all, die) => all + (die.active ? die.count ?? die.result : 0), 0) ?? term.number);
  }
  return total;
}
