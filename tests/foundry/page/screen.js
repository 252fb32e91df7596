/** What the page shows: the chat and dialogs. */

import { onlyKeys } from "./strict.js";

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
  }, 50);
}

function drawChat() {
  const messages = game.messages.filter((message) => message.visible).slice(-30);
  const items = messages.map(({ shownHtml, whisper }) =>
    Object.assign(document.createElement("li"), { innerHTML: shownHtml, className: whisper.length ? "whisper" : "" }));
  document.getElementById("chat").replaceChildren(...items);
}
