// What the draft view and the diff view share: mounting, polling, messages and keys.

const POLL_MILLISECONDS = 500;
const PATIENCE_MILLISECONDS = 3000;

class Frame {
  outbox = new Outbox();
  toast = h("div.toast", { role: "status" });
  listeners = new AbortController();
  keys = {};

  static mount(View, { parentElement, data, setStateValue }) {
    const view = (parentElement.view ??= new View(parentElement));
    view.outbox.post = setStateValue;
    view.receive(data);
    return () => {
      view.listeners.abort();
      clearInterval(view.timer);
      view.observer.disconnect();
      view.root.remove();
      delete parentElement.view;
    };
  }

  constructor(parent) {
    this.parent = parent;
    this.root = parent.appendChild(h("div.frame"));
    this.listen(document, "keydown", (event) => this.pressed(event));
    this.listen(window, "resize", () => this.fit());
    this.listen(window, "beforeunload", (event) => queue.waiting.length && event.preventDefault());
    this.listen(document, "pointerdown", () => (this.pressedAt = Date.now()), true);
    this.listen(document, "click", (event) => this.saveBefore(event), true);
    // Streamlit cannot see into a shadow root, and would take typing for its own shortcuts.
    this.listen(this.root, "keydown", (event) => event.target.matches("textarea") && event.stopPropagation());
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.observer.observe(document.querySelector("[data-testid=stMainBlockContainer]") ?? document.body);
    this.timer = setInterval(() => this.poll(), POLL_MILLISECONDS);
  }

  listen(target, type, handler, capture = false) {
    target.addEventListener(type, handler, { capture, signal: this.listeners.signal });
  }

  receive({ receipt, view: data }) {
    if (!data) this.keepDecisions(receipt.done);
    const said = this.outbox.acknowledge(receipt);
    if (said) this.say(said.text, { failed: said.failed });
    if (!data) return this.data ? undefined : this.outbox.flush();
    this.outbox.drawn = data.drawn;
    if (data.draft !== this.outbox.has) {
      if (!data.blocks) return this.outbox.flush();
      this.outbox.has = data.draft;
      this.blocks = data.blocks;
      this.data = data;
      this.setDraft();
    }
    this.data = data;
    this.draw();
    this.fit();
  }

  // A bare receipt means that the decisions on show are now saved, and that nothing else has changed.
  keepDecisions(done) {
    for (const item of this.data?.findings ?? this.data?.rows ?? []) item.decision = this.outbox.decision(item, done);
  }

  // A click on the rest of the page, such as Export, waits until all that the editor did here is saved.
  async saveBefore(click) {
    const control = !click.composedPath().includes(this.root) && click.target.closest("button, a");
    if (!control || control === this.released) return;
    this.saveOpenWork();
    if (queue.waiting.length === 0) return;
    click.preventDefault();
    click.stopPropagation();
    if (!(await queue.waiting.at(-1).done)) return;
    this.released = control;
    control.click();
    this.released = null;
  }

  poll() {
    // Streamlit loses a click that it sends together with a poll.
    if (Date.now() - this.pressedAt < POLL_MILLISECONDS) return;
    const { posted, answered } = this.outbox;
    const due = answered === posted ? 0 : PATIENCE_MILLISECONDS;
    // A busy server gets one question at a time; one that has restarted gets it again.
    if ((this.data?.job || this.data?.reviewWaits || queue.waiting.length > 0) && Date.now() - posted > due) this.outbox.flush();
  }

  send(name, values) {
    this.toast.querySelector(".error")?.remove();
    const done = this.outbox.send(name, values);
    this.draw();
    return done;
  }

  // Shown at once, with a way back.
  decide(items, decision, message) {
    const groups = Map.groupBy(items, (item) => this.outbox.decision(item));
    const set = (group, to, was) => this.send("decide", { ids: group.map((item) => item.id), decision: to, was });
    groups.forEach((group, was) => set(group, decision, was));
    if (message) this.say(message, { undo: () => groups.forEach((group, was) => set(group, was, decision)) });
  }

  say(text, { failed = false, undo } = {}) {
    const close = () => this.toast.replaceChildren();
    const back = undo && button("Undo", () => (close(), undo()));
    const message = note(failed ? "error" : "info", h("span", {}, text), back, button("Close", close, { look: "quiet" }));
    this.toast.replaceChildren(message);
    if (undo) setTimeout(() => message.remove(), 12000);
  }

  jobItems(cancel) {
    const { job } = this.data;
    if (!job) return [];
    this.bar ??= h("progress", { "aria-label": "Progress" });
    this.status ??= h("span.muted", { role: "status" });
    this.bar.value = Math.max(job.progress, 0.03);
    this.status.textContent = job.note;
    const stop = () => button("Cancel", () => this.send(cancel));
    return [["job", cancel, () => h("div.job", {}, h("div", {}, this.status, this.bar), stop())]];
  }

  pressed(event) {
    const typing = event.composedPath()[0].matches?.("textarea, input, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("[role=dialog]")) return;
    const action = this.keys[event.key.toLowerCase()];
    if (action) event.preventDefault(), action();
  }

  // The panes scroll, and the page does not.
  fit() {
    if (!this.data?.fill) return;
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = this.root.getBoundingClientRect().top + scrolled;
    this.root.style.height = `${Math.max(innerHeight - top - 12, 380)}px`;
  }
}
