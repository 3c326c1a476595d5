import createClient from 'openapi-fetch';
import type { paths } from './schema';

export const api = createClient<paths>();

const UNREACHABLE = 'The table cannot be reached. Check that fablehowl is running and that you are on its network.';

/** A request that did not work, with a message fit to show. */
export class ApiFailure extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status: number,
    /** The GM may have it done anyway. */
    readonly waivable = false,
  ) {
    super(message);
  }

  /** No answer came from fablehowl itself, so the request may or may not have arrived. 502 to 504 come from a proxy. */
  get unanswered(): boolean {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export type Answer<Data> = Promise<{ data?: Data; error?: unknown; response: Response }>;

/** The data of a request, or else throws an `ApiFailure`. */
export async function unwrap<Data>(request: Answer<Data>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiFailure(UNREACHABLE, 0);
  });
  if (response.ok) return data as Data;
  const { message = UNREACHABLE, waivable } = (error ?? {}) as { message?: string; waivable?: boolean };
  throw new ApiFailure(message, response.status, waivable);
}

/** Like `unwrap`, but returns the failure. */
export function settle<Data>(request: Answer<Data>): Promise<Data | ApiFailure> {
  return unwrap(request).catch((failure: ApiFailure) => failure);
}

/** The options that send a file as a request's body. */
export function asFile(file: Blob) {
  // The generated types have no word for a file's bytes.
  return { headers: { 'Content-Type': file.type }, body: file as never, bodySerializer: () => file };
}
