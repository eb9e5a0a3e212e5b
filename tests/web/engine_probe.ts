// A way to the engine of an open page, past its screens.

import type { Page } from "playwright-core";
import { takesAMove } from "./gestures.ts";

/** Opens the page, and notes how it starts a worker. */
export async function exposeEngine(page: Page, address: string): Promise<void> {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(source) {
        super(source);
        window.workerSource = source;
      }
      postMessage(message) {
        window.workerSetup ??= message;
        super.postMessage(message);
      }
    };
  });
  await page.goto(address);
  await takesAMove(page);
}

export function askInPage(page: Page, requests: object[]) {
  return page.evaluate(async (all) => {
    const worker = new Worker(window.workerSource);
    worker.postMessage(window.workerSetup);
    const answers = [];
    for (const request of all) {
      worker.postMessage(JSON.stringify(request));
      const { data } = await new Promise((resolve) => {
        worker.onmessage = resolve;
      });
      const { answer, error } = JSON.parse(data);
      if (error) throw new Error(error);
      answers.push(answer);
    }
    worker.terminate();
    return answers;
  }, requests);
}
