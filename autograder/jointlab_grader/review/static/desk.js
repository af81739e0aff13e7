// What every page of the desk does: send changes, undo them, and answer to keys.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export class Refusal extends Error {
  constructor(answer) {
    super(answer.error);
    this.moved = answer.moved; // the present mark, if somebody else changed it first
  }
}

// Tries until the desk answers. Sending a mark twice is harmless.
export async function patiently(url, options) {
  for (;;) {
    try {
      const response = await fetch(url, options);
      const text = await response.text();
      $("#offline").hidden = true;
      return { response, text };
    } catch {
      $("#offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}

export async function post(url, body) {
  const headers = { "Content-Type": "application/json" };
  const { response, text } = await patiently(url, { method: "POST", headers, body: JSON.stringify(body) });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? JSON.parse(text) : { error: `The desk failed (${response.status}).` };
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

let toastTimer;
export function toast(text, { canUndo = false } = {}) {
  $("#toast span").textContent = text;
  $("#toast button").hidden = !canUndo;
  $("#toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 6000);
}

// Each tab keeps its own list of the requests that would undo its changes.
const undoable = () => JSON.parse(sessionStorage.undo ?? "[]");

export function remember(undo) {
  if (!undo) return;
  const steps = [...undoable(), { ...undo, page: location.href }];
  sessionStorage.undo = JSON.stringify(steps.slice(-50));
}

// Returns the page on which the change had been made, if it was undone.
export async function undoLast() {
  const steps = undoable();
  const step = steps.pop();
  sessionStorage.undo = JSON.stringify(steps);
  if (!step) return toast("Nothing to undo.");
  try {
    await post(step.url, step.body);
    return step.page;
  } catch (refusal) {
    return toast(`Not undone. ${refusal.message}`);
  }
}

// Shows the server's newest version of a page without losing the reader's place.
export async function show(url) {
  const { response, text } = await patiently(url);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!response.ok || $("main", page).id !== $("main").id) return location.assign(url);
  const isSamePage = response.url === location.href.split("#")[0];
  for (const { id, open } of $$("details[id]")) page.getElementById(id)?.toggleAttribute("open", open);
  for (const part of ["main", "#waiting"]) $(part).replaceWith($(part, page));
  document.title = page.title;
  if (!isSamePage) {
    history.pushState(null, "", response.url);
    scrollTo(0, 0);
  }
}

// What a form asks for. One that marks has a `target` field for each answer that it is about.
function request(form, submitter) {
  const rows = $$("[data-item]", form).map((row) => $$("input:not([type=checkbox]), :checked", row));
  if (rows.length) return { items: rows.map((row) => Object.fromEntries(row.map((i) => [i.name, i.value]))) };
  const data = new FormData(form, submitter);
  const fields = Object.fromEntries(data);
  if (!("marks" in form.dataset)) return fields;
  const { points, comment } = fields;
  const typed = "withdraw" in fields || points === undefined ? {} : { points, comment };
  return { changes: data.getAll("target").map((target) => ({ ...JSON.parse(target), ...typed })) };
}

export const desk = {
  run: (action) => action(), // the marking page puts its own queue here
  keys: {
    "/": () => $("#search").focus(),
    "?": () => $("#help").showModal(),
    u: () => desk.run(undo),
  },
  press(event) {
    const action = desk.keys[event.key] ?? desk.keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault?.();
    action();
  },
};

async function undo() {
  const page = await undoLast();
  if (!page) return;
  await show(page);
  toast("Undone.");
}

async function send(form, body) {
  const status = $(".status", form);
  status.textContent = form.dataset.send || "Saving…";
  status.classList.remove("bad");
  try {
    const answer = await post(form.getAttribute("action"), body);
    remember(answer.undo);
    form.closest("dialog")?.close();
    status.textContent = "";
    if ("reload" in form.dataset) return location.reload();
    const card = form.closest("details[id]")?.id;
    await show(location.href);
    document.getElementById(card)?.firstElementChild.focus({ preventScroll: true });
    toast(answer.message, { canUndo: Boolean(answer.undo) });
  } catch (refusal) {
    status.textContent = refusal.message + (refusal.moved ? " Reload the page to see it." : "");
    status.classList.add("bad");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  const body = request(form, event.submitter);
  if (body.changes?.some(({ points, comment }) => points === "" && comment === "")) {
    $(".status", form).textContent = "Type the points, or a comment.";
    return;
  }
  desk.run(() => send(form, body));
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-key], [data-opens], [data-closes], [data-ticks]");
  if (!control) return;
  const { key, opens } = control.dataset;
  if (key) desk.press({ key, preventDefault: () => event.preventDefault() });
  else if (opens) $(opens).showModal();
  else if ("closes" in control.dataset) control.closest("dialog").close();
  else for (const box of $$("[name=target]", control.form)) box.checked = control.checked;
});

document.addEventListener("keydown", (event) => {
  if ($("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("textarea, input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
  } else if (event.key !== "Enter" || !event.target.matches("a, button, summary")) {
    desk.press(event);
  }
});

function openLinked() {
  document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
}
addEventListener("hashchange", openLinked);
openLinked();
