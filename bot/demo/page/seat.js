// Who you are and where, and the requests that are sent from there.

export const $ = (id) => document.getElementById(id);

export const rooms = JSON.parse($("rooms").textContent);

// kept outlasts a reload, but not the run of the table that it was made in.
export let kept = JSON.parse(sessionStorage.kept ?? "{}");

export function keep(changes) {
  const sameRun = !changes.run || changes.run === kept.run;
  kept = { ...(sameRun && kept), ...changes };
  sessionStorage.kept = JSON.stringify(kept);
}

export const seat = { user: kept.user ?? "GM", room: rooms[0], channel: rooms[0].places[0].name };

// sit takes a seat. A room's key stands for its first channel.
export function sit({ user = seat.user, channel = seat.channel }) {
  const named = ({ name }) => name === channel;
  const room = rooms.find(({ key, places }) => key === channel || places.some(named)) ?? rooms[0];
  if (room !== seat.room || !$("channels").firstChild) $("channels").replaceChildren(...room.places.map(tab));
  Object.assign(seat, { user, room, channel: (room.places.find(named) ?? room.places[0]).name });
  keep({ user });
  history.replaceState(null, "", `#${seat.channel}`);
  $("user").value = $("user").dataset.person = user;
  $("room").value = room.key;
  for (const link of $("games").children) link.ariaCurrent = link.hash === `#${room.key}` ? "page" : null;
  for (const link of $("channels").children) link.ariaCurrent = link.hash === location.hash ? "page" : null;
}

function tab({ name, parent }) {
  const title = parent ? `A thread of #${parent}` : "A channel";
  return Object.assign(document.createElement("a"), { href: `#${name}`, textContent: `${parent ? "↳ " : "#"}${name}`, title });
}

export const stopped = "The practice table has stopped. Run tribo demo again.";

// ask sends a request from the present seat, and returns the answer's text. An error may carry a
// line for the command box.
export async function ask(path, body) {
  const query = new URLSearchParams({ user: seat.user, channel: seat.channel });
  const response = await fetch(`${path}?${query}`, body && { method: "POST", body }).catch(() => {
    throw new Error(stopped);
  });
  const text = await response.text();
  if (response.ok) return text;
  throw Object.assign(new Error(text), { line: decodeURIComponent(response.headers.get("Practice-Line") ?? "") });
}
