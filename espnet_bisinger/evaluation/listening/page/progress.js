// A rater's order of trials and their answers, kept in the browser. TEST comes from trials.js.
"use strict";

function shuffled(items) {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

function newProgress(rater) {
  const trials = shuffled(TEST.trials);
  // Screening comes first, so that a rater can be admitted before doing the rest.
  const ordered = [...trials.filter((t) => t.screening), ...trials.filter((t) => !t.screening)];
  return {
    rater,
    sitting: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    revision: 0,
    place: 0,
    order: ordered.map((trial) => ({ trial: trial.id, clips: shuffled(trial.clips) })),
    answers: {},
  };
}

// Local pages may share one store, so its entries carry the test's name.
const CURRENT_RATER = `listening ${TEST.test}`;
const entryOf = (rater) => `${CURRENT_RATER} ${rater.toLowerCase()}`;

function recall(entry) {
  try {
    return JSON.parse(localStorage.getItem(entry));
  } catch {
    return null; // The rater is warned by keep(), which fails too.
  }
}

function keep(entry, value) {
  try {
    localStorage.setItem(entry, JSON.stringify(value));
  } catch {
    document.getElementById("unsaved").hidden = false;
  }
}

function download({ rater, sitting, revision, order, answers }) {
  const given = order.filter(({ trial }) => trial in answers);
  const sheet = {
    test: TEST.test,
    rater,
    sitting,
    revision,
    answers: Object.fromEntries(given.map(({ trial }) => [trial, answers[trial]])),
  };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(sheet, null, 1) + "\n"], { type: "application/json" }),
  );
  link.download = `answers-${rater.replace(/[^\p{L}\p{N}]+/gu, "_")}-${sitting.slice(0, 4)}.json`;
  link.click();
}
