// The page's own language, and its words for what the server reports.

import chinese from "./chinese.js";
import english from "./english.js";

export const EXAMPLES = {
  teochew: "食饱未？来阮内食杯工夫茶。\n伊今日去银行，行了30分钟。",
  hokkien: "今仔日天氣真好。\n伊去銀行，行了30分鐘。",
  mandarin: "他们在哪里？我们明天一起去喝茶。",
};

const preferred = localStorage.getItem("language") ?? navigator.language;
let isChinese = /^(zh|nan|yue)/.test(preferred);

export const strings = () => (isChinese ? chinese : english);

export function switchLanguage() {
  isChinese = !isChinese;
  localStorage.setItem("language", isChinese ? "zh" : "en");
}

/** Why something was refused, or why a row is not fit for training. */
export const explain = (cause) => strings().causes[cause.code]?.(cause) ?? cause.message;

/** What a step did, if there is one. */
export const stepName = (step) => step && strings().steps[step.kind](step.summary);
