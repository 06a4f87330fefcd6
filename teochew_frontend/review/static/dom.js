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

/** Call `action` with the value of whichever of a container's buttons is pressed. */
export function onChoice(container, action) {
  for (const button of container.children) button.onclick = () => action(button.value);
}

/** Mark the button of a container that has a value. */
export const markChoice = (container, value) =>
  markCurrent(container, [...container.children].find((button) => button.value === value));

/** Call `action` on Enter in a box, unless that only ends the composing of a character. */
export function onEnter(box, action) {
  box.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) action(event);
  };
}

/** Show what undo would take back, or disable it. */
export function offerUndo(what) {
  byId("undo").disabled = !what;
  byId("undo-what").textContent = what ?? "";
}
