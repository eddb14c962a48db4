// Every control is a form, which is sent from here.

import { $, ask, point, refresh, seat, showBoard } from "./table.js";
import { closeMenu } from "./box.js";
import { did, showTip, tip } from "./tips.js";

const pollEvery = 1500;
const dialog = $("dialog");
let action; // the latest, as a tip would write it

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (submitter?.formMethod === "dialog") return;
  event.preventDefault();
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = true;
  const path = form.getAttribute("action");
  const body = new FormData(form, submitter);
  if (!body.get("line")?.includes(" file:")) body.delete("file");
  const inPlace = form.closest(".private")?.nextElementSibling; // an older private message answers for itself
  const problem = form.querySelector("[role=alert]") ?? $("problem");
  problem.textContent = "";
  closeMenu();
  try {
    const opened = await ask(path, body);
    dialog.close();
    if (path === "/send" && $("line").value === body.get("line")) form.reset();
    form.querySelector("details")?.removeAttribute("open");
    if (path !== "/submit") action = path === "/skip" ? "skip" : body.get("line") ?? `[${submitter?.textContent}]`;
    showBoard(false);
    if (opened) {
      dialog.innerHTML = opened; // escaped by the server's templates
      dialog.showModal();
    } else {
      did(action);
    }
    await refresh({ toEnd: !inPlace });
  } catch (error) {
    problem.textContent = error.message;
  }
  document.body.ariaBusy = null;
});

// go follows the address: #channel, or #channel/message.
async function go() {
  const [channel, message] = location.hash.slice(1).split("/");
  const known = [...$("channel").options].some((option) => option.value === channel);
  $("channel").value = known ? channel : $("channel").options[0].value;
  history.replaceState(null, "", `#${seat.channel}`);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  if (!message) seat.user = tip()?.user ?? "GM";
  $("problem").textContent = "";
  showTip();
  await refresh({ toEnd: !message });
  if (!message) return;
  const found = [...$("feed").children].find((element) => element.dataset.id === message);
  if (found) point(found);
  else $("problem").textContent = "That message is gone: the table keeps only the latest, and only while it runs.";
}

addEventListener("hashchange", go);
$("channel").addEventListener("change", () => (location.hash = seat.channel));
$("people").addEventListener("change", () => refresh({ toEnd: true }));
$("show-board").addEventListener("click", () => showBoard($("show-board").ariaExpanded !== "true"));
$("feed").addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);

seat.user = "GM";
await go();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, pollEvery));
  if (!document.hidden) await refresh();
}
