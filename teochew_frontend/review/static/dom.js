// Building the page. Strings only ever become text nodes, so nothing in a user's text can act as markup.

export const byId = (id) => document.getElementById(id);

/** An element with these properties and children. Children that are false, null or empty are left out. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** Mark one element of a container, or none, as the current one. */
export function markCurrent(container, element) {
  container.querySelector("[aria-current]")?.removeAttribute("aria-current");
  element?.setAttribute("aria-current", "true");
}

/** A function that acts once its calls have paused. */
export function debounced(action, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

let messageTimer;

/** Show a passing message. */
export function say(text, isError = false) {
  Object.assign(byId("message"), { textContent: text, className: isError ? "error" : "" });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => byId("message").replaceChildren(), isError ? 9000 : 3000);
}
