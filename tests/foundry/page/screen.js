/** What the page shows: the scene, the chat and dialogs. */

import { onlyKeys } from "./strict.js";
import { trails } from "./tokens.js";

export class DialogV2 extends EventTarget {
  constructor(options) {
    super();
    onlyKeys("DialogV2", options, ["window", "content", "buttons", "submit", "modal"]);
    this.options = options;
  }

  async render() {
    const { window, content, buttons, submit } = this.options;
    this.element = Object.assign(document.createElement("dialog"), { innerHTML: content, open: true, title: window.title });
    for (const { action, label } of buttons) {
      const onclick = () => submit(action).then(() => this.close());
      this.element.append(Object.assign(document.createElement("button"), { textContent: label, onclick }));
    }
    document.body.append(this.element);
    return this;
  }

  async close() {
    this.element.remove();
    this.dispatchEvent(new Event("close"));
  }
}

let due = false;

export function redraw() {
  if (due) return;
  due = true;
  setTimeout(() => {
    due = false;
    drawChat();
    if (game.scenes.viewed) drawScene(game.scenes.viewed);
  }, 50);
}

function drawChat() {
  const messages = game.messages.filter((message) => message.visible).slice(-30);
  const items = messages.map(({ content, whisper }) =>
    Object.assign(document.createElement("li"), { innerHTML: content, className: whisper.length ? "whisper" : "" }));
  document.getElementById("chat").replaceChildren(...items);
}

function drawScene(scene) {
  const board = document.getElementById("board");
  const { width, height, size } = scene.getDimensions();
  const pen = board.getContext("2d");
  const line = (colour, thickness, points) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness });
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  };
  pen.reset();
  pen.scale(...Array(2).fill(Math.min(board.width / width, board.height / height)));
  for (let x = 0; x <= width; x += size) line("#444", 2, [[x, 0], [x, height]]);
  for (let y = 0; y <= height; y += size) line("#444", 2, [[0, y], [width, y]]);
  for (const { c, door, ds } of scene.walls) line(!door ? "#ddd" : ds === 1 ? "#6a6" : "#c84", 8, [c.slice(0, 2), c.slice(2)]);
  for (const token of scene.tokens.filter(({ hidden }) => game.user.isGM || !hidden)) {
    const radius = (token.width * size) / 2;
    line("#db3", 6, (trails[token.id] ?? []).slice(-12).map(({ x, y }) => [x + radius, y + radius]));
    pen.fillStyle = token.disposition > 0 ? "#38d" : "#d53";
    pen.beginPath();
    pen.arc(token.x + radius, token.y + radius, radius - 6, 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { fillStyle: "white", font: "28px sans-serif", textAlign: "center" });
    pen.fillText(token.name, token.x + radius, token.y + radius + 10);
  }
}
