// The real programs, and a folder for what they write.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const source = (name: string): string => join(import.meta.dirname, "../..", name);
export const program = (name: string): string => join(process.env.QUBIC_PROGRAMS ?? "", name);

const scratchFolder = mkdtempSync(join(tmpdir(), "qubic-page-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));
export const scratch = (name: string): string => join(scratchFolder, name);

export function qubic(...words: string[]) {
  const output = execFileSync(program("qubic"), [...words, "--json"], { stdio: "pipe" });
  return JSON.parse(output.toString());
}

export const writePage = (name: string, ...words: string[]): string =>
  qubic("web", "--out", scratch(name), ...words).file;

export const addressOf = (file: string, fragment = ""): string =>
  `${pathToFileURL(file)}${fragment && `#${fragment}`}`;
