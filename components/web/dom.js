// Building elements. Strings only ever become text nodes.

function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

const plural = (count, noun, nouns = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

// `look` is "primary", "quiet" or "plain". `key` is the shortcut to show.
function button(label, onclick, { look = "plain", key, ...properties } = {}) {
  const hint = key && h("kbd", { "aria-hidden": "true" }, key);
  return h(`button.${look}`, { type: "button", onclick, name: label, ...properties }, label, hint);
}

const note = (tone, ...children) => h(`div.note.${tone}`, { dir: "auto" }, children);

// Shows `items`, each [key, state, build], and builds one again only when its state has changed.
// What is not rebuilt keeps its scroll position, its focus and a click that is half done.
function sync(parent, items) {
  const before = parent.synced ?? new Map();
  const focused = parent.getRootNode().activeElement;
  parent.synced = new Map();
  let refocus;
  for (const [key, state, build] of items.filter(Boolean)) {
    const signature = JSON.stringify(state);
    const old = before.get(key);
    const hadFocus = old?.element.contains(focused);
    const element = old && old.signature === signature ? old.element : build();
    if (hadFocus && element !== old.element) refocus = element;
    parent.synced.set(key, { signature, element });
  }
  const wanted = new Set([...parent.synced.values()].map((entry) => entry.element));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
  if (refocus) {
    const twin = [...refocus.querySelectorAll("[name]")].find((each) => each.name === focused.name);
    (focused.isConnected ? focused : (twin ?? refocus)).focus({ preventScroll: true });
  }
}

// A box whose text outlasts a refresh until it is saved or cancelled.
function composer({ name, label, text = "", hint, save, action, close }) {
  const forget = () => sessionStorage.removeItem(name);
  const box = h("textarea", { dir: "auto", "aria-label": label, placeholder: hint ?? "" });
  box.value = sessionStorage.getItem(name) ?? text;
  // A box that starts with text is for the draft's own words, which may have a limit to meet.
  const size = text && h("span.muted");
  const count = () => size && (size.textContent = `${plural(box.value.match(/\S+/g)?.length ?? 0, "word")} · ${plural([...box.value].length, "character")}`);
  box.oninput = () => (sessionStorage.setItem(name, box.value), count());
  count();
  const cancel = () => (forget(), close?.());
  const submit = async () => {
    if (form.inert) return;
    if (box.value === text) return cancel();
    form.inert = true;
    const saved = await save(box.value);
    form.inert = false;
    if (saved) cancel();
    else box.focus();
  };
  box.onkeydown = (event) => {
    if (event.key === "Escape") cancel();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
  };
  const buttons = [button(action, submit, { look: "primary" }), close && button("Cancel", cancel)];
  const form = h("div.composer", {}, box, h("div.row", {}, buttons, size));
  return Object.assign(form, { submit, begin: () => box.focus() });
}
