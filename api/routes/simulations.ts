import { z } from 'zod';
import { spanOf } from '../../admin/reports/period.ts';
import { simulate } from '../../admin/reports/simulate.ts';
import type { Desk } from '../../cases/desk.ts';
import { Problem } from '../../domain/problem.ts';
import { parsePolicy, policyText } from '../../policies/load.ts';
import type { Policy } from '../../policies/policy.ts';
import { PolicyError } from '../../policies/yaml-file.ts';
import { Simulation } from '../../store/views/simulation.ts';
import type { App } from '../app.ts';
import { sendEvents, wantsEvents } from '../event-stream.ts';
import { Period } from './reports.ts';

const MAX_POLICY_LENGTH = 100_000;
const PROBLEMS_TOLD = 20;

const PolicyText = z
  .string('expected the text of a policy.yaml')
  .max(MAX_POLICY_LENGTH, `must be at most ${MAX_POLICY_LENGTH} characters`);

function policyFrom(source: string): Policy {
  try {
    return parsePolicy(source);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    const told = error.message.split('\n').slice(0, PROBLEMS_TOLD);
    const problems = told.map((problem) => {
      const [, line, reason = problem] = /^policy\.yaml(?:, line (\d+))?: (.*)/.exec(problem) ?? [];
      return { line: line ? Number(line) : null, reason };
    });
    throw new Problem('invalid_request', told.join('\n'), { problems });
  }
}

export function simulationRoutes(app: App, desk: Desk): void {
  const config = { access: ['backend', 'supervisor', 'admin'] } as const;
  // Read now, since a file that is edited later is not in force until the next start.
  const inForce = { policy: policyText(desk.policyDirectory) };

  app.get(
    '/v1/simulations/policy',
    {
      config,
      schema: { summary: 'The text of the policy.yaml in force', response: { 200: z.object({ policy: z.string() }) } },
    },
    () => inForce,
  );

  app.post(
    '/v1/simulations',
    {
      config,
      schema: {
        summary: 'Quote past requests again under another policy, changing nothing',
        description:
          'The period is that of opening; default: all time. A 400 for a bad policy lists `problems`, each with its ' +
          '`line` and `reason`. With `Accept: text/event-stream` the answer is `progress` events and then `done`.',
        body: z.strictObject({ policy: PolicyText, ...Period.shape }),
        response: { 200: Simulation },
      },
    },
    async (request, reply) => {
      const { policy, ...period } = request.body;
      const leaving = new AbortController();
      reply.raw.once('close', () => leaving.abort(new Problem('invalid_request', 'The caller left')));
      const span = spanOf(period, desk.policy.shop.timeZone);
      const trial = { inForce: desk.policy, proposed: policyFrom(policy), span, signal: leaving.signal };
      if (!wantsEvents(request)) return simulate(desk.db, trial);
      return sendEvents(reply, (emit) =>
        simulate(desk.db, { ...trial, onProgress: (progress) => emit('progress', progress) }).then(
          (simulation) => emit('done', simulation),
          (error) => void (leaving.signal.aborted || request.log.error({ err: error }, 'A simulation failed')),
        ),
      );
    },
  );
}
