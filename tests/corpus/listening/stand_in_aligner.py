"""Takes the arguments of `mfa train` and `mfa align`, and writes files like theirs.

Its recordings hold JSON: each syllable's sounds, how much likelier each model finds those than any others, and the fit.
"""

import csv
import json
import os
import sys
import wave
from pathlib import Path

command, corpus, dictionary, model, *rest = sys.argv[1:]
calls = Path(os.environ["STAND_IN_CALLS"])
with calls.open("a", encoding="utf-8") as file:
    texts = [each.read_text("utf-8") for each in (Path(dictionary), *Path(corpus).glob("*/*.lab"))]
    print(json.dumps({"command": command, "root": os.environ["MFA_ROOT_DIR"], "texts": texts}), file=file)
if len(calls.read_text("utf-8").splitlines()) == int(os.environ.get("STAND_IN_FAILS_AT", 0)):
    sys.exit("out of memory")

words = {}
for line in Path(dictionary).read_text("utf-8").splitlines():
    word, weight, sounds = line.split("\t")
    words.setdefault(word, {})[sounds] = float(weight)

if command == "train":
    print("INFO monophone - Iteration 1 of 25")
    Path(model).write_text("second" if any("Fany" in sounds for own in words.values() for sounds in own) else "first")
    sys.exit()

output, rows = Path(rest[0]), [("file", "speech_log_likelihood")]
for lab in Path(corpus).glob("*/*.lab"):
    with wave.open(str(lab.with_suffix(".wav"))) as file:
        said = json.loads(file.readframes(file.getnframes()).rstrip(b"\0"))
    (output / lab.parent.name).mkdir(parents=True, exist_ok=True)
    if len(said["sounds"]) != len(text := lab.read_text("utf-8").split()):
        continue
    clearness = said["clearness"][Path(model).read_text() == "second"]
    tiers = {"words": {"entries": []}, "phones": {"entries": []}}
    for at, (word, sounds) in enumerate(zip(text, said["sounds"], strict=True)):
        best = max(words[word], key=lambda each: words[word][each] * (clearness if each == sounds else 1)).split()
        tiers["words"]["entries"].append([at, at + len(best) / 10, word])
        tiers["phones"]["entries"] += [[at + n / 10, at + (n + 1) / 10, sound] for n, sound in enumerate(best)]
    (output / lab.parent.name / f"{lab.stem}.json").write_text(json.dumps({"tiers": tiers}), "utf-8")
    rows.append((lab.stem, said["fit"]))
with (output / "alignment_analysis.csv").open("w", newline="") as file:
    csv.writer(file).writerows(rows)
