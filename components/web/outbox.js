// Actions on their way to `bridge.py`. They are sent again and again until it acknowledges them.

// One queue for the tab, so that it outlasts a change of view.
const queue = (window.redraftQueue ??= { client: `${Math.random()}`, sent: 0, heard: 0, waiting: [] });

class Outbox {
  has = null;
  posted = 0;
  isTyping = () => false;

  // Resolves to whether the action was carried out.
  send(name, values = {}) {
    const { promise: done, resolve } = Promise.withResolvers();
    queue.waiting.push({ number: ++queue.sent, name, values, done, resolve });
    this.flush();
    return done;
  }

  // Resolves to what the server says, which is then not announced; or to false.
  ask(name) {
    const answer = this.send(name);
    queue.waiting.at(-1).asking = true;
    return answer;
  }

  flush() {
    const whole = (_, value) => (typeof value === "string" ? (value.toWellFormed?.() ?? value) : value);
    const actions = queue.waiting.map(({ number, name, values }) => [number, name, values]);
    this.posted = Date.now();
    const outbox = { client: queue.client, actions, has: this.has, drawn: this.drawn, posted: this.posted, typing: this.isTyping() };
    this.post("outbox", JSON.parse(JSON.stringify(outbox, whole)));
  }

  // Returns what the server has to say, if it is news.
  acknowledge({ client, done, said, answering }) {
    this.answered = answering;
    if (client !== queue.client) return null;
    while (queue.waiting[0]?.number <= done) {
      const { number, resolve, asking } = queue.waiting.shift();
      const own = said?.number === number ? said : {};
      if (asking && own.text && !own.failed) queue.heard = number;
      resolve(!own.failed && (own.text ?? !asking));
    }
    if (!said || said.number <= queue.heard) return null;
    queue.heard = said.number;
    return said;
  }

  waitingFor = (name) => queue.waiting.filter((action) => action.name === name).map((action) => action.values);

  // An item's decision as it will be, so that its card answers a click at once.
  decision(item, upTo = Infinity) {
    const concerns = ({ number, name, values }) => name === "decide" && number <= upTo && values.ids.includes(item.id);
    return queue.waiting.findLast(concerns)?.values.decision ?? item.decision;
  }
}
