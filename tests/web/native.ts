// The page's engine, built natively.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { program } from "./programs.ts";

const native = spawn(program("qubic-native-engine"), { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface(native.stdout)[Symbol.asyncIterator]();
after(() => native.stdin.end());

export async function askNatively(request: object) {
  native.stdin.write(`${JSON.stringify(request)}\n`);
  const { answer, error } = JSON.parse((await lines.next()).value);
  if (error) throw new Error(error);
  return answer;
}

/** Whole numbers below a count, the same for the same seed. */
export function seededChoices(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}
