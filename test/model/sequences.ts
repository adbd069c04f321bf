// One sequence for each seed; a failure is shrunk, and told as a story.
import { inspect } from 'node:util';
import { Payout } from '../../domain/payout.ts';
import { RefundKind } from '../../domain/quote.ts';
import { RefundStatus } from '../../domain/status.ts';
import { withDesk } from './desk.ts';
import { diceFor } from './dice.ts';
import { drawHabits, drawMove } from './moves.ts';
import { drawPlan, plainerPlans } from './orders.ts';
import { Play } from './play.ts';

/** `next` gives moves until it has none. */
export async function playOut(desk, plan, next) {
  const play = new Play(desk, plan);
  await play.begin();
  for (let move = next(play); move; move = play.fault ? undefined : next(play)) await play.make(move);
  if (!play.fault) await play.make({ do: 'end' });
  return play;
}

function playSeed(desk, seed) {
  const dice = diceFor(seed);
  const habits = drawHabits(dice);
  return playOut(
    desk,
    drawPlan(dice, habits),
    (play) => play.story.length < habits.length && drawMove(dice, habits, play),
  );
}

/** Drops a refund, a move or a feature of the order for as long as the same property still fails. */
async function shrink(desk, failed) {
  let least = failed;
  const movesOf = ({ story }) => story.map(({ move }) => move).filter((move) => move.do !== 'end');
  const stillFails = async (plan, moves) => {
    const play = await playOut(desk, plan, ({ story }) => moves[story.length]);
    if (play.fault?.property !== failed.fault.property) return false;
    least = play;
    return true;
  };
  const without = (unwanted) =>
    stillFails(
      least.world.plan,
      movesOf(least).filter((...move) => !unwanted(...move)),
    );
  for (const { label } of failed.oracle.files) await without(({ refund }) => refund === label);
  for (let before = {}; before !== least; ) {
    before = least;
    for (let index = movesOf(least).length - 1; index >= 0; index -= 1)
      if (index < movesOf(least).length) await without((_, at) => at === index);
    for (const plan of plainerPlans(least.world.plan)) if (await stillFails(plan, movesOf(least))) break;
  }
  return least;
}

function tell(seed, { fault, world, story }) {
  const show = (value) =>
    inspect(JSON.parse(JSON.stringify(value)), { depth: null, breakLength: Infinity, compact: true });
  const moves = story.flatMap(({ move: { do: name, ...fields }, outcome }, index) => [
    `${String(index + 1).padStart(3)}. ${name} ${show(fields)}`,
    ...outcome.map((line) => `       → ${line}`),
  ]);
  return [`Seed ${seed} breaks "${fault.property}": ${fault.detail}`, `Order: ${show(world.plan)}`, ...moves].join(
    '\n',
  );
}

/** What a run's sequences should have reached, and did not. */
export function missedBy(reached) {
  return [
    ...RefundStatus.options.map((status) => `status ${status}`),
    ...Payout.shape.purpose.options.map((purpose) => `purpose ${purpose}`),
    ...RefundKind.options.map((kind) => `kind ${kind}`),
    ...['reserved', 'sold out', 'released', 'cancelled'].map((state) => `replacement ${state}`),
    'held by a chargeback',
    'paid in advance',
    'the rest quoted',
  ].filter((goal) => !reached[goal]);
}

/** Plays the seeds until `mostFailures` have failed. `reached` counts the sequences that got to each thing. */
export function playSeeds(seeds, mostFailures = 1, report = () => undefined) {
  return withDesk(async (desk) => {
    const result = { sequences: 0, moves: 0, reached: {}, failures: [] };
    for (const seed of seeds) {
      const play = await playSeed(desk, seed);
      result.sequences += 1;
      result.moves += play.story.length;
      for (const goal of play.reached) result.reached[goal] = (result.reached[goal] ?? 0) + 1;
      report(seed, play.fault, result);
      if (play.fault && result.failures.push(tell(seed, await shrink(desk, play))) === mostFailures) break;
    }
    return result;
  });
}
