import wasm from "built-wasm";
import workerSource from "built-worker";
import type { Answer, Asker, Fields, Topic, WorkerSetup } from "./protocol";

/** An unwanted request may finish within this time, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 250;
const MOST_IDLE_WORKERS = 3;

/** The C++ library, in as many workers as there are requests under way. */
export class Engine implements Asker {
  readonly #setup: WorkerSetup;
  readonly #workerAddress = URL.createObjectURL(
    new Blob([workerSource], { type: "text/javascript" }),
  );
  readonly #idle: Worker[] = [];

  constructor(catalogue: string) {
    this.#setup = { wasm, catalogue };
  }

  ask<T extends Topic>(topic: T, fields: Fields<T>, signal?: AbortSignal): Promise<Answer<T>> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return;
      const worker = this.#idle.pop() ?? this.#startWorker();
      let ending: number | undefined;
      const abandon = (): void => {
        ending = setTimeout(() => worker.terminate(), GRACE_MILLISECONDS);
      };
      signal?.addEventListener("abort", abandon);
      worker.onmessage = ({ data }: MessageEvent<string>): void => {
        clearTimeout(ending);
        signal?.removeEventListener("abort", abandon);
        this.#release(worker);
        if (signal?.aborted) return;
        const reply: { answer: Answer<T> } | { error: string } = JSON.parse(data);
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.answer);
      };
      worker.onerror = (event: ErrorEvent): void => {
        worker.terminate();
        reject(new Error(`the engine stopped in this browser (${event.message})`));
      };
      worker.postMessage(JSON.stringify({ topic, ...fields }));
    });
  }

  #startWorker(): Worker {
    const worker = new Worker(this.#workerAddress);
    worker.postMessage(this.#setup);
    return worker;
  }

  #release(worker: Worker): void {
    if (this.#idle.length < MOST_IDLE_WORKERS) this.#idle.push(worker);
    else worker.terminate();
  }
}
