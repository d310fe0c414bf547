// Values that are read from a property, and write their changes back to it: `body.position.x = 3`.

type Fields = Record<string | symbol, unknown>;

let copies = false;

/** @internal */
export function keepCopies(): void {
  copies = true;
}

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

function changed(whole: unknown, [field, ...rest]: (string | symbol)[], value: unknown): unknown {
  const copy = (Array.isArray(whole) ? [...(whole as unknown[])] : { ...(whole as Fields) }) as Fields;
  copy[field] = rest.length ? changed(copy[field], rest, value) : value;
  return copy;
}

class WriteBack implements ProxyHandler<Fields> {
  constructor(
    private readonly owner: Fields,
    private readonly key: string,
    private readonly path: string[],
  ) {}

  // Only this field changes, however old the others have become.
  set(target: Fields, field: string | symbol, value: unknown): boolean {
    this.owner[this.key] = changed(this.owner[this.key], [...this.path, field], value);
    target[field] = value;
    return true;
  }
}

/** @internal `value` is a new copy of `owner[key]`. */
export function live<O, T>(owner: O, key: keyof O & string, value: T, path: string[] = []): T {
  if (copies || !isObject(value)) return value;
  const fields: Fields = value;
  for (const field in fields)
    if (isObject(fields[field])) fields[field] = live(owner, key, fields[field], [...path, field]);
  return new Proxy(fields, new WriteBack(owner as Fields, key, path)) as T;
}
