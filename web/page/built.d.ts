// What cmake/page.cmake hands to the bundler.

declare module "built-engine" {
  export interface EngineModule {
    _bridge_open(catalogue: number): number;
    _bridge_answer(bridge: number, request: number): number;
    _free(text: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(text: number): string;
  }
  export default function start(options: { wasmBinary: ArrayBuffer }): Promise<EngineModule>;
}

declare module "built-wasm" {
  /** Compressed with gzip. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "built-worker" {
  const source: string;
  export default source;
}
