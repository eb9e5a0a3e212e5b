import start from "built-engine";
import type { WorkerSetup } from "./protocol";

type Bridge = (request: string) => string;

async function openBridge({ wasm, catalogue }: WorkerSetup): Promise<Bridge> {
  const inflated = new Response(wasm).body?.pipeThrough(new DecompressionStream("gzip"));
  const engine = await start({ wasmBinary: await new Response(inflated).arrayBuffer() });
  const withText = (text: string, use: (pointer: number) => number): number => {
    const pointer = engine.stringToNewUTF8(text);
    const result = use(pointer);
    engine._free(pointer);
    return result;
  };
  const bridge = withText(catalogue, engine._bridge_open);
  return (request) => {
    const pointer = withText(request, (text) => engine._bridge_answer(bridge, text));
    const answer = engine.UTF8ToString(pointer);
    engine._free(pointer);
    return answer;
  };
}

self.onmessage = (setup: MessageEvent<WorkerSetup>): void => {
  const opening = openBridge(setup.data);
  self.onmessage = ({ data }: MessageEvent<string>): void => {
    opening.then((bridge) => self.postMessage(bridge(data))).catch(self.reportError);
  };
};
