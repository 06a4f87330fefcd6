// The recording of the row on show.

import { byId } from "./dom.js";

const audio = byId("audio");
const autoplay = byId("autoplay");

/** Load a row's recording, or say that it is missing. */
export function cue(row) {
  audio.pause();
  audio.hidden = byId("autoplay-label").hidden = !row?.audio;
  byId("no-audio").hidden = !row?.audio_named || row.audio;
  if (!row?.audio) return;
  audio.src = `/api/rows/${row.index}/audio`;
  if (autoplay.checked) playOrStop();
}

export function playOrStop() {
  if (audio.hidden || !audio.paused) return audio.pause();
  audio.currentTime = 0;
  audio.play().catch(() => {}); // a browser may refuse until the page is touched, or the row may change first
}

audio.onerror = () => (byId("no-audio").hidden = false);
autoplay.checked = localStorage.getItem("autoplay") === "true";
autoplay.onchange = () => localStorage.setItem("autoplay", autoplay.checked);
