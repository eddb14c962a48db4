// Talking to the table, and showing what it answers.

export const $ = (id) => document.getElementById(id);

export const seat = {
  get user() { return document.querySelector("#people :checked").value; },
  set user(name) { document.querySelector(`#people [value="${name}"]`).checked = true; },
  get channel() { return $("channel").value; },
};

const stopped = "The practice table has stopped. Run tribo demo again.";

// ask sends a request from the present seat, and returns the answer's text.
export async function ask(path, body) {
  const query = new URLSearchParams({ user: seat.user, channel: seat.channel });
  const response = await fetch(`${path}?${query}`, body && { method: "POST", body }).catch(() => {
    throw new Error(stopped);
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

const drawn = new WeakMap(); // the HTML that each element was made from

function draw(html) {
  const template = document.createElement("template");
  template.innerHTML = html; // escaped by the server's templates
  const element = template.content.firstElementChild;
  for (const embed of element.querySelectorAll(".embed")) embed.style.borderLeftColor = embed.dataset.color;
  drawn.set(element, html);
  return element;
}

// patch touches only the messages that changed, and keeps the focus near where it was.
function patch(list, messages) {
  const old = new Map([...list.children].map((element) => [element.dataset.id, element]));
  const focused = list.contains(document.activeElement) && document.activeElement;
  const wanted = messages.map(({ id, html }) => (drawn.get(old.get(id)) === html ? old.get(id) : draw(html)));
  for (const element of old.values()) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, i) => list.children[i] === element || list.insertBefore(element, list.children[i] ?? null));
  if (focused && !focused.isConnected) {
    const same = [...list.querySelectorAll("button")].findLast((button) => button.value && button.value === focused.value);
    (same ?? list.lastElementChild)?.focus({ preventScroll: true });
  }
}

let following = true; // whether the feed stays at its end
let loading = Promise.resolve();

// follow scrolls down to the end, but never past the start of the last message.
function follow() {
  const feed = $("feed");
  if (following) feed.scrollTop = Math.max(feed.scrollTop, feed.lastElementChild?.offsetTop ?? 0);
}

$("feed").addEventListener("scroll", ({ target: feed }) => {
  following = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
});
$("feed").addEventListener("load", follow, true);
new ResizeObserver(follow).observe($("feed"));

async function load(toEnd) {
  try {
    const { user } = seat;
    const view = JSON.parse(await ask("/view"));
    $("feed").dataset.user = user;
    const height = $("feed").scrollHeight;
    $("clock").textContent = view.clock;
    patch($("feed"), view.messages);
    patch($("pins"), view.pins);
    if (toEnd) [following, $("feed").scrollTop] = [true, 0];
    if (toEnd || $("feed").scrollHeight !== height) follow();
    if ($("problem").textContent === stopped) $("problem").textContent = "";
  } catch (error) {
    $("problem").textContent = error.message;
  }
}

// refresh shows the channel as it now is. Loads go in turn, so an old one never lands last.
export const refresh = ({ toEnd = false } = {}) => (loading = loading.then(() => load(toEnd)));

export function showBoard(shown) {
  $("show-board").ariaExpanded = shown;
  document.body.classList.toggle("board-shown", shown);
}

// point draws the eye to an element, and gives it the focus.
export function point(element) {
  showBoard(false);
  following = false;
  element.scrollIntoView({ block: "center" });
  element.focus();
  element.animate({ boxShadow: ["0 0 0 0 #f5b83d", "0 0 0 12px transparent"] }, { duration: 700, iterations: 2 });
}
