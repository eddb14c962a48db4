// Every control is a form, which is sent from here.

import { $, ask, seat, sit } from "./seat.js";
import { busy, point, refresh, showBoard, visit } from "./feed.js";
import { closeMenu, fill } from "./box.js";
import { takeTipsSeat } from "./tips.js";

const pollEvery = 1500;

async function submit(form, body) {
  const path = form.getAttribute("action");
  const inPlace = form.closest(".private")?.nextElementSibling; // an older private message answers for itself
  sit({ channel: form.closest(".message")?.dataset.channel }); // the board may stand in another
  const answer = await ask(path, body);
  form.closest("dialog")?.close();
  (form.closest("details") ?? form.querySelector("details"))?.removeAttribute("open");
  if (path === "/send" && $("line").value === body.get("line")) form.reset();
  showBoard(false);
  if (path === "/skip") {
    $("status").textContent = answer;
  } else if (answer) {
    $("dialog").innerHTML = answer; // escaped by the server's templates
    $("dialog").showModal();
  }
  await refresh({ toEnd: !inPlace });
  if (path === "/next" || path === "/reset") await takeTipsSeat();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.formMethod === "dialog") return;
  event.preventDefault();
  if (document.body.ariaBusy) return;
  const body = new FormData(form, submitter);
  if (!body.get("line")?.includes(" file:")) body.delete("file");
  const problem = form.querySelector("[role=alert]") ?? $("problem");
  problem.textContent = "";
  closeMenu();
  busy(() => submit(form, body).catch((error) => {
    if (error.line) fill(error.line);
    problem.textContent = error.message;
  }));
});

// go follows an address: #channel, or #channel/message. A room that is entered by its key begins
// where its tip is.
async function go(address) {
  const [channel, message] = address.slice(1).split("/");
  const from = seat.room;
  await visit({ channel });
  if (seat.room !== from && channel === seat.room.key) await takeTipsSeat();
  if (!message) return;
  const found = [...$("messages").children].find((element) => element.dataset.id === message);
  if (found) point(found);
  else $("problem").textContent = "That message is gone: the table keeps only the latest, and only while it runs.";
}

// closeApps closes the menu of every post but one.
function closeApps(but) {
  for (const menu of document.querySelectorAll(".apps[open]")) menu.open = menu === but;
}

addEventListener("hashchange", ({ newURL }) => busy(() => go(new URL(newURL).hash)));
addEventListener("click", ({ target }) => closeApps(target.closest(".apps")));
$("channels").addEventListener("click", () => showBoard(false));
$("room").addEventListener("change", ({ target: { value } }) => busy(() => go(`#${value}`)));
$("user").addEventListener("change", ({ target: { value } }) => busy(() => visit({ user: value })));
$("reset").addEventListener("click", () => $("confirm").showModal());
$("show-board").addEventListener("click", () => showBoard($("show-board").ariaExpanded !== "true"));
$("feed").addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
$("feed").addEventListener("contextmenu", (event) => {
  const menu = event.target.closest(".message")?.querySelector(".apps");
  if (!menu) return;
  event.preventDefault();
  closeApps();
  menu.open = true;
});

const first = location.hash;
sit({ channel: first.slice(1).split("/")[0] }); // so that a reload enters no room, and keeps the seat
busy(() => go(first));
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, pollEvery));
  if (!document.hidden) await refresh();
}
