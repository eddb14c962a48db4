// What to try next, one step at a time.

import { $, point, refresh, seat } from "./table.js";
import { fill } from "./box.js";

const tips = new Map(JSON.parse($("rooms").textContent).map((room) => [room.channel, room.tips]));
const reached = JSON.parse(sessionStorage.tips ?? "{}"); // by channel

const position = () => reached[seat.channel] ?? 0;
export const tip = () => tips.get(seat.channel)[position()];

export function showTip() {
  const { user, text } = tip() ?? { text: "Pick another game at the top, or type / to see every command." };
  $("tip-count").textContent = user ? `Try ${position() + 1} of ${tips.get(seat.channel).length}, as ${user}` : "The table is yours";
  $("tip-text").textContent = text;
  $("tip-show").hidden = !user;
  $("tip-next").textContent = user ? "Next" : "Tips again";
}

function next() {
  reached[seat.channel] = tip() ? position() + 1 : 0;
  sessionStorage.tips = JSON.stringify(reached);
  showTip();
}

const bare = (action) => action.replace(/ \w+:.*|(?<=\]).*/s, "").trim(); // with no options or form text

// did moves on if an action was the one suggested, whatever its options.
export function did(action) {
  if (tip() && bare(action) === bare(tip().action) && (seat.user === tip().user || action === "skip")) next();
}

$("tip-next").addEventListener("click", next);
$("tip-show").addEventListener("click", async () => {
  const { user, action } = tip();
  seat.user = user;
  await refresh({ toEnd: true });
  if (action.startsWith("/")) {
    fill(action);
    return point($("send"));
  }
  const buttons = [...$("feed").querySelectorAll("button")];
  const button = action === "skip" ? $("skip") : buttons.findLast((button) => `[${button.textContent}]` === bare(action));
  if (button) point(button);
  else $("problem").textContent = "The game has moved on from that. Try the next tip.";
});
