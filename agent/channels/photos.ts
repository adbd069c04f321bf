import { photoFor } from '../../cases/intake/photo.ts';
import { post } from '../../cases/runs/submit.ts';
import { Focus } from '../../domain/conversation-turn.ts';
import { Problem } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { isSettled } from '../../domain/status.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { listRefunds } from '../../store/refunds.ts';
import type { Visit } from './visit.ts';

const MOST_HELD = 9;
/** All that the sender writes after a photo waits for it, so one that cannot be fetched is soon given up. */
const RETRIES = 2;
/** A photo from an earlier visit is not about today's refund. */
const HELD_FOR_MS = 3_600_000;

/** The refund that waits for a photo, or else the one under way that the chat is about. */
async function refundForPhotos({ desk, link, chat }: Visit): Promise<Refund | undefined> {
  if (!link) return undefined;
  const { items } = await listRefunds(desk.db, { customerId: link.customerId, limit: 30 });
  const { refundId } = Focus.parse(chat?.focus ?? {});
  const inHand = items.find(({ id, status }) => id === refundId && !isSettled(status));
  const waiting = items.filter(({ status }) => status === 'awaiting_evidence');
  return waiting.length === 1 && inHand?.state.quoted?.confirmed !== false ? waiting[0] : inHand;
}

async function attach(visit: Visit, refund: Refund, mediaId: string): Promise<boolean> {
  const bytes = await visit.channel.image(mediaId).catch((error: unknown) => {
    if (!(error instanceof ProviderFailure) || visit.session.failures < RETRIES) throw error;
  });
  if (!bytes) return false;
  try {
    await post(visit.desk, refund, { ...(await photoFor(refund, bytes, visit.desk.quotas)), actor: visit.actor });
    return true;
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}

/** Puts the photos that wait on their refund, if there is one by now. */
export async function attachPhotos(visit: Visit): Promise<void> {
  const { state } = visit;
  state.photos = state.photos.filter(({ at }) => at > Date.now() - HELD_FOR_MS);
  const refund = state.photos.length > 0 ? await visit.within(() => refundForPhotos(visit)) : undefined;
  if (!refund) return;
  for (const { mediaId } of [...state.photos]) {
    const added = await visit.within(() => attach(visit, refund, mediaId));
    state.photos.shift();
    visit.say(visit.t(added ? 'photo_added' : 'photo_failed'));
    await visit.save();
  }
}

/** People often send the photo before they say what is wrong. */
export async function takePhoto(visit: Visit, mediaId: string): Promise<void> {
  const { state } = visit;
  const others = state.photos.filter((photo) => photo.mediaId !== mediaId);
  state.photos = [...others, { mediaId, at: Date.now() }].slice(-MOST_HELD);
  await attachPhotos(visit);
  if (visit.link && state.photos.length > 0) visit.say(visit.t('photo_held'));
}
