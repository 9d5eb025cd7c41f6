// Building elements, and telling the user things. Text is only ever added as text.

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Return a new element. An attribute such as `onclick` is a listener, `true` sets an empty
 * attribute, and `false` or null leaves the attribute or the child out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * Like `fill`, but keep each old node that looks like its new one, with its old listeners. So a
 * click that is under way is not lost, nor is the focus or an unfolded list.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  patch(element, nodesOf(children));
  if (!focused || focused.isConnected) return;
  const label = (/** @type {Element} */ control) =>
    control.getAttribute("aria-label") ?? control.textContent;
  const twin = [...element.querySelectorAll(focused.tagName)].find(
    (control) => label(control) === label(focused),
  );
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * @param {Node} parent
 * @param {Node[]} nodes
 */
function patch(parent, nodes) {
  const olds = [...parent.childNodes];
  for (const old of olds.slice(nodes.length)) old.remove();
  for (const [index, node] of nodes.entries()) {
    const old = olds[index];
    if (old instanceof HTMLDetailsElement && node instanceof HTMLDetailsElement)
      node.open = old.open;
    if (!old) parent.appendChild(node);
    else if (old.isEqualNode(node)) continue;
    else if (isControl(old) || !old.cloneNode().isEqualNode(node.cloneNode()))
      old.replaceWith(node);
    else patch(old, [...node.childNodes]);
  }
}

/** @param {Node} node */
function isControl(node) {
  return node instanceof Element && node.matches("button, select");
}

/** @param {(Child | Child[])[]} children */
function nodesOf(children) {
  const shown = children.flat().filter((child) => child || child === 0);
  return shown.map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Return an element of index.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return element;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Show a message under the header, in place of the last one, until it is dismissed.
 * @param {"ok" | "note" | "warning" | "error"} state
 * @param {string[]} texts
 */
export function showMessage(state, ...texts) {
  const notice = el(
    "div",
    { class: `notice ${state}` },
    el("div", {}, ...texts.map((text) => el("p", {}, text))),
    el("button", { class: "plain", onclick: clearMessage }, "Dismiss"),
  );
  clearMessage();
  fill(byId(state === "error" ? "alert" : "message"), notice);
  return notice;
}

export function clearMessage() {
  fill(byId("alert"));
  fill(byId("message"));
}

/** @param {unknown} error */
export function showError(error) {
  showMessage("error", messageOf(error));
}
