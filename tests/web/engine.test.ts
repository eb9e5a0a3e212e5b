// The engine inside the page, beside the same C++ built natively.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { askInPage, exposeEngine } from "./engine_probe.ts";
import { browser, inBrowser } from "./harness.ts";
import { askNatively, seededChoices } from "./native.ts";
import { addressOf, qubic, writePage } from "./programs.ts";

const POSITIONS = 200;

const file = writePage("play.html");
after(() => browser.close());

/** Distinct unfinished positions of seeded random games, a few from each. */
async function randomPositions(game: string): Promise<string[]> {
  const below = seededChoices(1);
  const positions = new Set<string>();
  let history = "";
  while (positions.size < POSITIONS) {
    const { legal, position } = await askNatively({ topic: "position", game, history });
    if (legal.length > 0 && below(3) === 0) positions.add(position);
    history = legal.length > 0 ? `${position} ${legal[below(legal.length)].name}` : "";
  }
  return [...positions];
}

const byName = (moves) => moves.toSorted((one, two) => one.move.localeCompare(two.move));
const outputs = ({ chances, moves }): number[] => [
  ...Object.values(chances),
  ...byName(moves).map(({ prior }) => prior),
];
const proofs = ({ value, moves }): string[] => [value, ...byName(moves).map((move) => move.value)];

test("the page of all shipped games is at most 4 MB", () => {
  assert.ok(statSync(file).size <= 4e6, `it has ${statSync(file).size} bytes`);
});

test("the page's engine and the native one agree", (suite) =>
  inBrowser({}, async (page) => {
    await exposeEngine(page, addressOf(file));
    const { games } = qubic("web", "--out", file);
    assert.equal(games.length, 8);
    for (const game of games) {
      const positions = await randomPositions(game);
      const fromBoth = async (fields: object) => {
        const common = { topic: "analyze", game, simulations: 0, every_move: false, ...fields };
        const requests = positions.map((history) => ({ ...common, history }));
        const inPage = askInPage(page, requests);
        const natives = [];
        for (const request of requests) natives.push(await askNatively(request));
        return (await inPage).map((answer, index) => [answer, natives[index]]);
      };

      await suite.test(`on the network's output in ${game}`, async () => {
        const pairs = await fromBoth({ agent: "model:threats=off", nodes: 0 });
        for (const [one, two] of pairs) assert.deepEqual(outputs(one), outputs(two), one.position);
        assert.ok(new Set(pairs.map(([one]) => outputs(one).join())).size > POSITIONS / 2);
      });

      await suite.test(`on every move's visits and chances after a search in ${game}`, async () => {
        const pairs = await fromBoth({ simulations: 50, nodes: 0 });
        for (const [one, two] of pairs) assert.deepEqual(one.moves, two.moves, one.position);
        assert.ok(pairs.some(([one]) => one.moves[0].visits > 0));
      });

      await suite.test(`on proved values in ${game}`, async (step) => {
        const pairs = await fromBoth({ nodes: 64 });
        for (const [one, two] of pairs) assert.deepEqual(proofs(one), proofs(two), one.position);
        const proved = pairs.filter(([one]) => one.value !== "unknown").length;
        step.diagnostic(`${proved} proved`);
        assert.ok(proved >= POSITIONS / 10);
      });
    }
  }));
