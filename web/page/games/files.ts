// Saved games to and from the person's disk.

import { exportGame } from "../state/keeping";
import type { KeptGame } from "../state/kept_game";
import type { Tab } from "../state/tab";

const MOST_BYTES = 16_000;

export async function download(tab: Tab, kept: KeptGame): Promise<void> {
  const text = await exportGame(tab, kept);
  const link = document.createElement("a");
  const stem = `${kept.game}-${new Date(kept.began).toISOString().slice(0, 19)}`;
  link.download = `${stem.replace(/[^a-z0-9]+/gi, "-")}.toml`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.click();
}

/** FileReader goes by a byte-order mark, so it also reads what Windows saved as UTF-16. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES)
      throw new Error(`${file.name}: it is larger than the limit of ${MOST_BYTES} bytes`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name}: it cannot be read`));
    reader.readAsText(file);
  });
}
