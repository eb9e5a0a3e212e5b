import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Engine } from "./engine";
import type { Answer, Fields, Topic } from "./protocol";

export const EngineContext = createContext<Engine | null>(null);

export function useEngine(): Engine {
  const engine = useContext(EngineContext);
  if (!engine) throw new Error("no engine was provided");
  return engine;
}

export interface Asked<T extends Topic> {
  /** The latest, which stays on show until a new one comes. */
  answer?: Answer<T>;
  /** Whether it answers the present question. */
  fresh: boolean;
  busy: boolean;
  error?: string;
}

/** Asks each of the requests in turn, until an answer is final, and again whenever they change. */
export function useAnswer<T extends Topic>(
  topic: T,
  requests: Fields<T>[],
  isFinal?: (answer: Answer<T>) => boolean,
): Asked<T> {
  const engine = useEngine();
  const question = JSON.stringify(requests);
  const [latest, setLatest] = useState<Omit<Asked<T>, "fresh"> & { question?: string }>({
    busy: true,
  });
  useLayoutEffect(() => {
    const asking = new AbortController();
    const askAll = async (pending: Fields<T>[]): Promise<void> => {
      for (const fields of pending) {
        const answer = await engine.ask(topic, fields, asking.signal);
        const busy = fields !== pending.at(-1) && !isFinal?.(answer);
        setLatest({ question, answer, busy });
        if (!busy) return;
      }
    };
    askAll(JSON.parse(question)).catch(({ message }: Error) =>
      setLatest({ question, error: message, busy: false }),
    );
    return () => asking.abort();
  }, [engine, topic, question, isFinal]);
  if (latest.question === question) return { ...latest, fresh: !latest.error };
  return { answer: latest.answer, fresh: false, busy: requests.length > 0 };
}

/** A signal that aborts when `subject` changes, or the component goes. */
export function useSignalFor(subject: string): AbortSignal {
  const { controller } = useMemo(() => ({ subject, controller: new AbortController() }), [subject]);
  useLayoutEffect(() => () => controller.abort(), [controller]);
  return controller.signal;
}
