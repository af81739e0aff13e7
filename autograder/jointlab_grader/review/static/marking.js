// Marking one question by keyboard. Changes and moves go to the server strictly in order.

import { $, $$, desk, patiently, post, remember, show, toast } from "./desk.js";

let queue = Promise.resolve();
let pending = 0;
let round = 0; // a new one drops whatever is still queued
let typedAhead = null; // the keys pressed while another answer is on its way
const trail = []; // the answers that this tab has left, for going back

const form = () => $("#mark");
const boxes = () => $$("#mark [name=item]");
const isUnsaved = () => pending > 0 || form()?.dataset.unsaved !== undefined;

function enqueue(action) {
  const mine = round;
  pending += 1;
  queue = queue
    .then(() => mine === round && action())
    .catch((error) => toast(error.message))
    .finally(() => (pending -= 1));
  return queue;
}

function setStatus(text, tone) {
  $("#status").textContent = text;
  $("#status").className = `status ${tone}`;
}

// Saving

let edits = 0;
function markUnsaved(text) {
  edits += 1;
  form().dataset.unsaved = "";
  setStatus(text, "");
}

function save() {
  const { points, comment } = form().elements;
  const items = boxes().filter((box) => box.checked).map((box) => Number(box.value));
  const value = { items, points: points.value, comment: comment.value };
  markUnsaved("Saving…");
  const [shown, edit] = [form(), edits];
  // After a pause, since the next key may well move on.
  const refreshIfStill = () => edit === edits && shown === form() && refresh();
  enqueue(() => write(value, edit)).then(() => setTimeout(refreshIfStill, 250));
}

async function write(value, edit) {
  const target = JSON.parse(form().dataset.target);
  try {
    const answer = await post("/marks", { changes: [{ ...target, ...value }] });
    remember(answer.undo);
    form().dataset.target = JSON.stringify({ ...target, seen: answer.marks[0].seen });
    $("#score").textContent = answer.marks[0].points || "–";
    if (edit !== edits) return;
    delete form().dataset.unsaved;
    setStatus("Saved", "good");
  } catch (refusal) {
    setStatus(`Not saved. ${refusal.message}`, "bad");
    if (refusal.moved && (await insists(refusal.message))) {
      form().dataset.target = JSON.stringify({ ...target, seen: refusal.moved.seen });
      return write(value, edit);
    }
    round += 1;
    if (refusal.moved) await show(location.href);
  }
}

function insists(message) {
  const dialog = $("#moved");
  $("p", dialog).textContent = message;
  dialog.returnValue = "";
  $("main").inert = false;
  typedAhead = null;
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "mine")));
}

// Brings in progress, notices and other markers' changes to the rubric.
async function refresh() {
  if (isUnsaved()) return;
  const [shown, edit] = [form(), edits];
  const page = new DOMParser().parseFromString((await patiently(location.href)).text, "text/html");
  if (isUnsaved() || shown !== form() || edit !== edits || !$("#mark", page)) return;
  const isSameMark = JSON.parse($("#mark", page).dataset.target).seen === JSON.parse(shown.dataset.target).seen;
  for (const part of $$("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (isSameMark && fresh.outerHTML !== part.outerHTML && !part.contains(document.activeElement)) {
      part.replaceWith(fresh);
    }
  }
}

function tick(chosen, points) {
  const hadItems = boxes().some((box) => box.checked);
  boxes().forEach((box) => (box.checked = chosen(box)));
  itemsChanged(hadItems, points);
}

// The field holds an adjustment beside items, and the mark itself without any.
function itemsChanged(hadItems, points) {
  const field = form().elements.points;
  if (hadItems !== boxes().some((box) => box.checked)) field.value = "";
  field.value = points ?? field.value;
  save();
}

// Moving

desk.run = async (action) => {
  document.activeElement.blur(); // which saves a comment
  typedAhead ??= [];
  $("main").inert = true;
  const mine = round;
  await enqueue(action);
  $("main").inert = false;
  const keys = mine === round ? (typedAhead ?? []) : [];
  typedAhead = null;
  keys.forEach(replay);
};

function go(link, { back = false } = {}) {
  if (!link) return;
  desk.run(async () => {
    if (form()?.dataset.unsaved !== undefined) return toast("This mark is not saved. Mend it first.");
    const earlier = back && trail.pop();
    if (!back && form()) trail.push(location.href);
    await show(earlier || link.href);
  });
}

function replay(key) {
  const field = document.activeElement;
  if (typedAhead) typedAhead.push(key);
  else if (!field.matches("textarea, [type=text], [type=search]")) desk.press({ key });
  else if (key.length === 1) document.execCommand("insertText", false, key);
  else if (key === "Enter" || key === "Escape") field.blur();
}

addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
    const inField = event.target.matches("#mark :is(textarea, [type=text])");
    if (typedAhead && $("#offline").hidden) typedAhead.push(event.key);
    else if (inField && event.key === "Enter" && !event.shiftKey) event.target.blur();
    else if (!typedAhead && !(event.repeat && /^[\da]$/.test(event.key) && !inField)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const onAnswer = (action) => () => form() && action();
const toggle = (index) => onAnswer(() => {
  const box = boxes()[index];
  if (box) tick((each) => (each === box ? !each.checked : each.checked));
});

Object.assign(desk.keys, {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, toggle(digit - 1)])),
  0: onAnswer(() => tick(() => false, "0")),
  a: onAnswer(() => tick((box) => "given" in box.dataset, "")),
  k: onAnswer(() => $("#keep") && save()),
  c: onAnswer(() => focusAtEnd(form().elements.comment)),
  p: onAnswer(() => (form().elements.points.focus(), form().elements.points.select())),
  n: onAnswer(() => $("#new-item").showModal()),
  e: onAnswer(() => ($("#edit-rubric").showModal(), document.activeElement.select?.())),
  m: onAnswer(() => $("#model summary")?.click()),
  i: () => $("#names")?.requestSubmit(),
  Enter: () => go($("#next-unmarked")),
  ArrowRight: () => go($("#next")),
  ArrowLeft: () => go($("#previous"), { back: true }),
});

function focusAtEnd(field) {
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

document.addEventListener("change", (event) => {
  if (event.target.form !== form()) return;
  if (event.target.name !== "item") return save();
  const others = boxes().some((box) => box !== event.target && box.checked);
  event.target.blur();
  itemsChanged(others || !event.target.checked);
});

document.addEventListener("input", (event) => {
  if (event.target.matches("#mark :is(textarea, [type=text])")) markUnsaved("Enter saves");
});

// Text that was typed and then put back as it was fires no `change`.
document.addEventListener("focusout", (event) => {
  if (event.target.form === form() && $("#status")?.textContent === "Enter saves") save();
});

document.addEventListener("click", (event) => {
  const earlier = event.target.closest("[data-comment]");
  if (!earlier) return;
  const { comment } = form().elements;
  comment.value = `${comment.value} ${earlier.dataset.comment}`.trim();
  earlier.blur();
  save();
});

addEventListener("popstate", () => location.reload());
addEventListener("beforeunload", (event) => form()?.dataset.unsaved !== undefined && event.preventDefault());
if ("unnamed" in $("#marker").dataset) $("#marker").showModal();
