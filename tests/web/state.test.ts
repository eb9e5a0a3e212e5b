import assert from "node:assert/strict";
import { test } from "node:test";
import { FakeStorage, FakeWindow, state } from "./fake_browser.ts";
import { askNatively, seededChoices } from "./native.ts";

const SEEDS = 25;
const STEPS = 150;
const GAMES = ["tic-tac-toe", "cube3"];
const PLAYERS = ["human", "1", "3"];
/** What takes back moves, and what else may cost an unfinished game its ranking. */
const UNRANKING = ["undo", "hint", "seat", "giveUpRanking"];

const viewOf = (game: string, moves: string[]) =>
  askNatively({ topic: "position", game, history: moves.join(" ") });
const hasLine = (kept, line: string[]): boolean =>
  state.linesOf(kept.tree).some((own) => state.startsWith(own, line));
const whereIs = ({ tab: { place } }: FakeWindow) => [
  place.screen,
  place.played.id,
  place.studied.id,
  place.path,
];

/** All that a person can do in a window. What does not apply on its screen does nothing. */
function deedsIn(window: FakeWindow, below: (count: number) => number) {
  const { tab } = window;
  const { screen, game, played, studied, path } = tab.place;
  const any = (list) => list[below(list.length)];
  const anyKept = () => any(tab.library.all().filter((kept) => kept.tree.length > 0));
  const randomLine = async (name: string): Promise<string[]> => {
    const moves = [];
    while (below(4) > 0 && moves.length < 4)
      moves.push(any((await viewOf(name, moves)).legal).name);
    return moves;
  };
  const link = async (): Promise<string> => {
    const name = any(GAMES);
    const moves = (await randomLine(name)).join();
    return state.writeLink({ game: name, view: any(["play", "analysis"]), moves });
  };
  const { moves, players, result } = played.match;
  const isPlaying = screen === "play";
  const advance = async (): Promise<void> => {
    if (!isPlaying) return state.visit(tab, "play");
    if (result) return state.startMatch(tab, { x: "human", o: any(PLAYERS) });
    const { mover, legal } = await viewOf(game.name, moves);
    if (players[mover] !== "human") return state.act(tab, { action: "reply" });
    const move = any(legal).name;
    await state.act(tab, { action: "move", move, took: 1 + below(50) });
    assert.ok(hasLine(tab.library.get(played.id), [...moves, move]));
  };
  const returnsTo = async (go: () => Promise<void>): Promise<void> => {
    const before = whereIs(window);
    await go();
    assert.deepEqual(whereIs(window), before);
  };
  const onlyIf = (applies: boolean, deed: () => unknown) => () => applies && deed();
  const isPersons = (ply: number): boolean => players[ply % 2 ? "o" : "x"] === "human";

  return [
    ...Array(12).fill(["advance", advance]),
    ...Object.entries({
      undo: onlyIf(isPlaying && moves.some((_, ply) => isPersons(ply)), () =>
        state.act(tab, { action: "undo" }),
      ),
      hint: onlyIf(isPlaying && !result && isPersons(moves.length), () =>
        state.act(tab, { action: "hint" }),
      ),
      seat: onlyIf(isPlaying, () => state.seat(tab, any(["x", "o"]), any(PLAYERS))),
      giveUpRanking: onlyIf(screen === "analysis" && studied.match, () =>
        state.giveUpRanking(tab, studied),
      ),
      newGame: () => state.startMatch(tab, players),
      visit: () => state.visit(tab, any(["play", "analysis", "puzzles", "games"])),
      analyse: () => state.visit(tab, "analysis"),
      vary: onlyIf(screen === "analysis", async () => {
        const from = path.slice(0, below(path.length + 1));
        const move = any((await viewOf(game.name, from)).legal);
        if (!move) return;
        state.showStudy(tab, state.along({ tree: studied.tree, path }, [...from, move.name]));
        assert.ok(hasLine(tab.library.get(studied.id), [...from, move.name]));
      }),
      review: onlyIf(isPlaying && result, async () => {
        state.reviewMatch(tab);
        await state.deepenReview(tab);
      }),
      playOn: onlyIf(screen === "analysis", () =>
        state.playFrom(tab, { start: "", moves: path }, players),
      ),
      pasteMoves: async () =>
        state.playFrom(tab, { start: "", moves: await randomLine(game.name) }, players),
      pasteLink: async () => tab.open(await link()),
      link: async () => window.followLink(await link()),
      bareAddress: () => window.followLink(""),
      reload: () => returnsTo(() => window.reload()),
      back: () => window.move(-1),
      forward: () => window.move(1),
      thereAndBack: () =>
        returnsTo(async () => {
          await window.followLink(await link());
          await window.move(-1);
        }),
      fromTheList: onlyIf(anyKept(), () => state.openGame(tab, anyKept(), any(["play", "review"]))),
      deleteAndUndo: onlyIf(anyKept(), () => {
        state.deleteGame(tab, anyKept());
        state.undoDeletion(tab);
      }),
    }),
  ];
}

/** `isTarget` says that the deed was done to this very game. */
function assertNothingLost(old, now, deed: string, isTarget: boolean): void {
  assert.ok(now, "the game is gone");
  for (const line of state.linesOf(old.tree)) assert.ok(hasLine(now, line), "a line is gone");
  if (old.review?.found) assert.ok(now.review.found, "the review is gone");
  if (!old.match) return;
  if (old.match.result) assert.deepEqual(now.match, old.match, "a finished game has changed");
  const [shorter, longer] = deed === "undo" && isTarget ? [now, old] : [old, now];
  for (const field of ["moves", "seconds"])
    assert.ok(state.startsWith(longer.match[field], shorter.match[field]), `${field} are gone`);
  if (!(UNRANKING.includes(deed) && isTarget))
    assert.equal(now.match.unranked, old.match.unranked, "the ranking has changed");
}

test("no game, line, time, review or ranking is lost, whatever is done in two tabs", async (run) => {
  run.mock.timers.enable({ apis: ["Date"], now: 1e12 });
  const seen = { games: 0, rankedEndings: 0, reviews: 0, variations: 0, sharedSteps: 0 };
  for (let seed = 1; seed <= SEEDS; ++seed) {
    const below = seededChoices(seed * 7919);
    run.mock.method(Math, "random", () => below(1e6) / 1e6);
    const storage = new FakeStorage();
    const windows = [new FakeWindow(storage), new FakeWindow(storage)];
    for (const window of windows) await window.reload();
    await windows[0].followLink("#game=tic-tac-toe&o=1");
    await windows[1].followLink("#game=cube3&o=1");
    const onDisk = new state.Library(() => storage, "/play.html");
    const keptGames = () => onDisk.all().filter((kept) => kept.tree.length > 0);

    for (let step = 0, turn = 0; step < STEPS; ++step) {
      run.mock.timers.tick(1000);
      if (below(4) === 0) turn = 1 - turn;
      const window = windows[turn];
      // A tab may act before it has heard of the other's change.
      if (below(3) > 0) window.tab.refresh();
      const deeds = deedsIn(window, below);
      const [name, deed] = deeds[below(deeds.length)];
      const { screen, played, studied } = window.tab.place;
      const target = screen === "play" ? played.id : studied.id;
      const before = keptGames();
      await deed();
      assert.equal(window.tab.problem, undefined);
      for (const old of before) {
        try {
          assertNothingLost(old, onDisk.get(old.id), name, old.id === target);
        } catch (error) {
          throw new Error(`seed ${seed}, step ${step}, ${name}`, { cause: error });
        }
      }
      if (windows[1 - turn].tab.place.played.id === played.id) ++seen.sharedSteps;
    }
    for (const { match, review, tree } of keptGames()) {
      ++seen.games;
      if (match?.result && !match.unranked) ++seen.rankedEndings;
      if (review?.found) ++seen.reviews;
      if (state.linesOf(tree).length > 1) ++seen.variations;
    }
  }
  run.diagnostic(JSON.stringify(seen));
  for (const [what, count] of Object.entries(seen)) assert.ok(count >= 5, `too few ${what}`);
});

test("a link that is cut anywhere is refused, and one that a chat program touched opens", () => {
  const link = { game: "qubic", moves: "111,444,222", x: "human", o: "8" };
  const whole = state.writeLink(link);
  for (let length = 2; length < whole.length; ++length)
    assert.throws(() => state.readLink(whole.slice(0, length)), /cut short|names no game/);
  for (const fragment of [whole, whole.replace("v=2", "v=1").replace("&end", "")]) {
    for (const touched of [`${fragment}.`, `${fragment}),`, fragment.replaceAll("&", "&amp;")])
      assert.partialDeepStrictEqual(state.readLink(touched), link);
  }
  assert.partialDeepStrictEqual(state.readLink(`${whole}%E3%80%82`), link);
  assert.equal(state.readLink("#game=qubic&title=Why?").title, "Why?");
});

test("the address changes less often than Safari allows, and ends up right", (run) => {
  run.mock.timers.enable({ apis: ["Date", "setTimeout"] });
  const writes = [];
  const note = (_entry, _title, fragment) => writes.push({ at: Date.now(), fragment });
  const address = new state.Address({ pushState: note, replaceState: note });
  for (let press = 0; press <= 2000; ++press) {
    address.write({}, `#${press}`, press % 7 === 0);
    run.mock.timers.tick(30);
  }
  run.mock.timers.tick(1000);
  assert.equal(writes.at(-1).fragment, "#2000");
  for (const [index, { at }] of writes.slice(99).entries())
    assert.ok(at - writes[index].at > 30_000);
});
