import { startModelDouble } from '../../test/doubles/model.ts';
import { startCluster } from '../cluster.ts';
import { withBareWorker } from './bare.ts';
import { median, millisecondsOf } from './timing.ts';

const [WARM_UP, TURNS] = [40, 101];

/** A bare update and a chat turn in turn. Each turn is one that the model, which answers at once, really words. */
export async function chat() {
  const model = await startModelDouble();
  model.always({ text: '您好，很高兴为您服务。' });
  const env = () => ({ LLM_BASE_URL: model.settings.baseUrl, LLM_MODEL: 'double' });
  const cluster = await startCluster({ env });
  const { conversations } = cluster.client;
  try {
    return await withBareWorker(cluster, async (start) => {
      const [run, { id }] = [await start('answersUpdates'), await conversations.create({ customerId: 'C-1' })];
      const times: Record<'bare' | 'chat', number>[] = [];
      for (let turn = 0; turn < WARM_UP + TURNS; turn += 1) {
        const bare = await millisecondsOf(() => run.executeUpdate('turn'));
        times.push({ bare, chat: await millisecondsOf(() => conversations.send(id, '今天心情不错，随便聊聊')) });
      }
      if (model.requests.length !== times.length)
        throw new Error(`${times.length} turns made ${model.requests.length} model calls`);
      const typical = (side: 'bare' | 'chat') => median(times.slice(WARM_UP).map((time) => time[side]));
      const [bare, chat] = [typical('bare'), typical('chat')];
      const line = `a turn takes ${chat.toFixed(0)} ms against ${bare.toFixed(0)} ms for a bare update: ${(chat / bare).toFixed(2)} × (at most 1.5)`;
      return { met: chat / bare <= 1.5, line };
    });
  } finally {
    await cluster.stop();
    await model.close();
  }
}
