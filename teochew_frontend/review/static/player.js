// The recording of the row on show, or the row's own stretch of a longer one.

import { address } from "./api.js";
import { byId } from "./dom.js";
import { explain } from "./strings.js";

/** Seconds by which a rounded time may miss the end of a recording. */
const TOLERANCE = 0.1;

const audio = byId("audio");
const autoplay = byId("autoplay");
let times = null;
let problem = null;
let stopTimer;

/** Load a row's recording. */
export function cue(row) {
  stop();
  problem = row?.audio?.problem;
  times = problem ? null : row?.audio;
  drawPlayer();
  if (times) audio.src = address("audio", { row: row.index });
  if (autoplay.checked) playOrStop();
}

export function drawPlayer() {
  byId("player").hidden = !times;
  byId("no-audio").textContent = problem ? explain(problem) : "";
}

export function stop() {
  audio.pause();
  clearTimeout(stopTimer);
  byId("played").value = 0;
}

export function playOrStop() {
  if (!times || !audio.paused) return stop();
  if (audio.readyState) audio.currentTime = stretch().start;
  audio.play().catch(() => {}); // a browser may refuse until the page is touched, or the row may change first
}

function stretch() {
  const { start } = times;
  const end = times.end ?? audio.duration;
  // A file that has been cut already may keep the times that it had in its source.
  return Math.abs(end - start - audio.duration) <= TOLERANCE ? { start: 0, end: audio.duration } : { start, end };
}

function fail(cause) {
  stop();
  [times, problem] = [null, cause];
  drawPlayer();
}

audio.onloadedmetadata = () => {
  if (!times) return;
  const { start, end } = stretch();
  if (start < audio.duration && end <= audio.duration + TOLERANCE) audio.currentTime = start;
  else fail({ code: "time-past-end", end: Math.max(start, end), seconds: audio.duration });
};
// The time is reported only four times a second, which is a syllable too late to stop.
audio.onplaying = audio.ontimeupdate = () => {
  clearTimeout(stopTimer);
  if (audio.paused || audio.seeking || !times) return;
  const { start, end } = stretch();
  byId("played").value = (audio.currentTime - start) / (end - start) || 0;
  if (end < audio.duration) stopTimer = setTimeout(stop, 1000 * (end - audio.currentTime));
};
audio.onended = stop;
audio.onerror = () => times && fail({ code: "no-audio" });
byId("play").onclick = playOrStop;
autoplay.checked = localStorage.getItem("autoplay") === "true";
autoplay.onchange = () => localStorage.setItem("autoplay", autoplay.checked);
