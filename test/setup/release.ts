import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../policies/load.ts';
import { cleanEnvironment } from './product.ts';

const git = (...args: string[]) => execFileSync('git', args, { cwd: PACKAGE_ROOT, maxBuffer: 1e9 });

/** For `context.skip(...)`. A shallow clone or an unpacked archive has no earlier commits; CI must have them. */
export function needsCommit(commit: string) {
  const absent = spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: PACKAGE_ROOT }).status !== 0;
  if (absent && process.env.CI) throw new Error(`CI needs commit ${commit}; fetch the whole history`);
  return [absent, `needs commit ${commit}, which is not in this checkout's history`];
}

/** Whether our own node_modules hold every package that the release locked, at its version. */
function hasPackagesOf(commit: string) {
  const ours = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package-lock.json'), 'utf8')).packages;
  const theirs = JSON.parse(git('show', `${commit}:package-lock.json`).toString()).packages;
  return Object.entries<{ version: string }>(theirs).every(
    ([path, { version }]) => path === '' || ours[path]?.version === version,
  );
}

/** Builds a release from the history, once, outside the repository, and returns its folder. */
export function buildRelease(commit: string) {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'refund-desk', 'releases');
  const borrows = hasPackagesOf(commit);
  const lender = createHash('sha256').update(PACKAGE_ROOT).digest('hex').slice(0, 8);
  const folder = join(cache, borrows ? `${commit}-${lender}` : commit);
  if (existsSync(folder)) return folder;

  mkdirSync(cache, { recursive: true });
  // Made aside and renamed, so that an interrupted build is never taken for a whole one.
  const draft = mkdtempSync(`${folder}.`);
  const run = (command: string, args: string[], input?: Buffer) =>
    execFileSync(command, args, { cwd: draft, env: cleanEnvironment(), input, stdio: 'pipe' });
  try {
    run('tar', ['-x'], git('archive', commit));
    if (borrows) symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(draft, 'node_modules'), 'junction');
    else run('npm', ['ci', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund']);
    run(process.execPath, ['scripts/build.mjs']);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
