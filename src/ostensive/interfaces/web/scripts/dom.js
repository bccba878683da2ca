// Building the page. Text only ever goes in as text: the content policy forbids markup from strings.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** An element such as `html("p.hint", {title: "why"}, "text")`. Children that are false or empty are left out. */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(
    document.createElement(tag),
    { class: classes.filter(Boolean).join(" ") || null, ...attributes },
    children,
  );
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));

export const picture = (id, alt = "") => html("img.picture", { loading: "lazy", src: `pictures/${id}`, alt });

export const button = (style, label, onclick, attributes = {}) =>
  html(`button.button.${style}`, { type: "button", onclick, ...attributes }, label);

/** Draws a list again, but leaves alone the items whose key is the same, with their focus and typed text. */
export function showList(container, items, draw, keyOf = JSON.stringify) {
  const drawn = new Map([...container.children].map((element) => [element.listKey, element]));
  const wanted = items.map((item) => {
    const listKey = keyOf(item);
    const element = drawn.get(listKey) ?? Object.assign(draw(item), { listKey });
    drawn.delete(listKey);
    return element;
  });
  drawn.forEach((element) => element.remove());
  wanted.forEach((element, place) => {
    if (container.children[place] !== element) container.insertBefore(element, container.children[place] ?? null);
  });
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

/** Seconds since 1970, or an ISO date. */
export function when(time) {
  const date = new Date(typeof time === "number" ? time * 1000 : time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" });
}

export const keyOf = (name) => name.normalize("NFKC").replaceAll("’", "'").toLowerCase();

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
