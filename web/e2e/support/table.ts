import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Browsers treat localhost as secure. Under a made-up name they withhold what a phone on the home network lacks. */
export const TABLE_HOST = 'table.test';

const BINARY = resolve(import.meta.dirname, '../../..', process.env.CARGO_TARGET_DIR ?? 'target', 'debug/fablehowl');
const HOST_LINK = /(http:\/\/\S+\/host#\S+)\s/;
const START_MILLISECONDS = 60_000;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The real program, on a port and a data folder of its own. */
export class Table {
  /** All it has printed, over every start. */
  output = '';
  #program?: ChildProcess;

  private constructor(
    readonly port: number,
    readonly dataDir: string,
  ) {}

  static async prepare(): Promise<Table> {
    return new Table(await freePort(), await mkdtemp(join(tmpdir(), 'fablehowl-')));
  }

  /** The address browsers use. Only they know the name: from Node, use 127.0.0.1 and `port`. */
  get url(): string {
    return `http://${TABLE_HOST}:${this.port}`;
  }

  /** The link printed by the first start. */
  get hostLink(): string {
    const link = HOST_LINK.exec(this.output)?.[1];
    if (!link) throw new Error(`fablehowl printed no host's link:\n${this.output}`);
    return link;
  }

  /** Whether it has panicked, or ended without being killed. */
  get crashed(): boolean {
    return this.output.includes('panicked at') || (this.#program !== undefined && !this.#running);
  }

  get #running(): boolean {
    return this.#program?.exitCode === null && this.#program.signalCode === null;
  }

  /** Resolves once it answers. After `kill`, starts it again on the same port and folder. */
  async start(): Promise<void> {
    if (this.#running) throw new Error('fablehowl is already running.');
    const options = ['--port', String(this.port), '--data-dir', this.dataDir, '--no-open', '--public-url', this.url];
    const program = spawn(BINARY, ['serve', '--lan', ...options], { stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [program.stdout, program.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    }
    await once(program, 'spawn').catch((cause: unknown) => {
      throw new Error(`${BINARY} could not be run. Build it with "cargo build".`, { cause });
    });
    this.#program = program;

    const deadline = Date.now() + START_MILLISECONDS;
    while (!(HOST_LINK.test(this.output) && (await this.#answers()))) {
      if (!this.#running || Date.now() > deadline) throw new Error(`fablehowl did not start:\n${this.output}`);
      await sleep(50);
    }
  }

  /** SIGKILL: it gets no chance to save or say goodbye. */
  async kill(): Promise<void> {
    const program = this.#running ? this.#program : undefined;
    if (!program) return;
    this.#program = undefined;
    program.kill('SIGKILL');
    await once(program, 'close');
  }

  async restart(): Promise<void> {
    await this.kill();
    await this.start();
  }

  async remove(): Promise<void> {
    await this.kill();
    await rm(this.dataDir, { recursive: true, force: true });
  }

  #answers(): Promise<boolean> {
    return fetch(`http://127.0.0.1:${this.port}/`, { method: 'HEAD' }).then(
      () => true,
      () => false,
    );
  }
}
