/** Why a call failed. `stale` is the use of something destroyed, and `busy` a change from inside a callback. */
export type ErrorCode =
  | 'argument'
  | 'memory'
  | 'stale'
  | 'busy'
  | 'limit'
  | 'empty'
  | 'zeroGradient'
  | 'file'
  | 'format'
  | 'unsolved'
  | 'cancelled'
  | 'uninitialised';

/** What every call throws when it fails. A call on a world that fails changes nothing. */
export class LaminaError extends Error {
  override readonly name = 'LaminaError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
