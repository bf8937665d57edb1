// Shows one trial at a time. Whatever a person wrote goes in as text, never as markup.
"use strict";

const GAP_MS = 500; // Between an original and its sample, as in ITU-T P.800.
const TRIALS = new Map(TEST.trials.map((trial) => [trial.id, trial]));
const $ = (id) => document.getElementById(id);

let progress = null;
let players = [];
let playing = null;
let gap = null;
let typed = "";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const step = () => progress.order[progress.place];
const letter = (index) => String.fromCharCode(65 + index);
const radios = () => [...$("choices").querySelectorAll("input")];
const unheard = () => players.find((player) => !player.classList.contains("heard"));
const save = () => keep(entryOf(progress.rater), progress);

function show() {
  stop();
  const view = !progress ? "welcome" : step() ? "trial" : "done";
  for (const id of ["welcome", "trial", "done"]) $(id).hidden = id !== view;
  $("footer").hidden = !progress;
  $("problem").hidden = true;
  $("rater").textContent = progress?.rater;
  if (view === "trial") showTrial();
  else $(progress ? "download" : "name").focus();
}

function showTrial() {
  const { trial: id, clips } = step();
  const { original, text } = TRIALS.get(id);
  const answer = progress.answers[id];
  typed = "";
  const several = clips.length > 1;
  const label = (index) => (several ? `Play ${letter(index)}` : original ? "Play sample" : "Play");
  players = clips.map((clip, index) => player(clip, label(index), answer));
  if (original) players.unshift(player(original, "Play original", answer));
  const versions = several ? clips.map((clip, index) => [clip, `Version ${letter(index)}`]) : [];

  $("place").textContent = `Question ${progress.place + 1} of ${progress.order.length}`;
  Object.assign($("bar"), { max: progress.order.length, value: progress.place });
  $("text").textContent = text;
  $("players").replaceChildren(...players);
  $("choices").replaceChildren(
    ...[...versions, ...TEST.choices].map((entry, index) => choice(entry, index, answer)),
  );
  $("answer").disabled = $("next").disabled = !answer;
  $("back").disabled = progress.place === 0;
  (radios().find((radio) => radio.checked) ?? players[0]).focus();
}

function player(clip, label, answered) {
  const className = answered ? "heard" : "";
  const button = element("button", { type: "button", value: clip, className }, label);
  button.onclick = () => play(button);
  return button;
}

function choice([value, label], index, answer) {
  const radio = element("input", { type: "radio", name: "choice", value });
  radio.checked = value === answer;
  radio.dataset.key = TEST.scale ? value : index + 1;
  const number = element("b", {}, radio.dataset.key);
  return element("label", {}, radio, number, element("span", {}, label));
}

function stop() {
  clearTimeout(gap);
  $("audio").pause();
  playing?.classList.remove("playing");
  playing = null;
}

function play(button) {
  stop();
  playing = button;
  button.classList.add("playing");
  $("problem").hidden = true;
  $("audio").src = `audio/${button.value}.wav`;
  // Cut short by the next clip, or not allowed without a click. A bad file is told by onerror.
  $("audio").play().catch(() => $("audio").paused && stop());
}

function go(steps) {
  progress.place += steps;
  save();
  show();
  if (step() && unheard()) play(unheard());
}

$("audio").onended = () => {
  playing?.classList.add("heard");
  stop();
  if (unheard()) {
    gap = setTimeout(play, GAP_MS, unheard());
  } else if ($("answer").disabled) {
    $("answer").disabled = false;
    radios()[0].focus();
  }
};

$("audio").onerror = () => {
  stop();
  $("problem").textContent =
    "This recording cannot be played. Check that the whole folder was unpacked, with its audio.";
  $("problem").hidden = false;
};

$("welcome").onsubmit = (event) => {
  event.preventDefault();
  const rater = $("name").value.trim();
  progress = recall(entryOf(rater)) ?? newProgress(rater);
  keep(CURRENT_RATER, rater);
  go(0);
};

$("choices").onchange = ({ target }) => {
  progress.answers[step().trial] = target.value;
  progress.revision += 1;
  save();
  $("next").disabled = false;
};

$("trial").onsubmit = (event) => {
  event.preventDefault();
  go(1);
};

$("back").onclick = $("review").onclick = () => go(-1);
$("download").onclick = () => download(progress);

$("leave").onclick = () => {
  progress = null;
  keep(CURRENT_RATER, null);
  $("welcome").reset();
  show();
};

document.onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
  if ($("trial").hidden || ctrlKey || metaKey || altKey) return;
  if (key.toLowerCase() === "p") {
    // Pressed again while a clip plays, it moves on to the next one.
    play(players[(players.indexOf(playing) + 1) % players.length]);
  }
  // Typing 2.5 must not end on 5.
  if (key.length === 1) typed = (typed + key.replace(",", ".")).slice(-3);
  const withKey = (wanted) => radios().find((radio) => radio.dataset.key === wanted);
  const radio = key.length === 1 ? (withKey(typed) ?? withKey(key)) : null;
  radio?.focus();
  radio?.click();
};

function resume() {
  const rater = recall(CURRENT_RATER);
  progress = rater && recall(entryOf(rater));
  show();
}

// A second tab would otherwise save its stale answers over this one's.
window.onstorage = ({ key }) => key?.startsWith(CURRENT_RATER) && resume();

$("instructions").textContent = TEST.instructions;
$("question").textContent = TEST.question;
$("total").textContent = TEST.trials.length;
$("choices").className = TEST.form;
resume();
