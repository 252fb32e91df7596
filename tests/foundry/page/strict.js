/** What makes the stand-in strict: whatever Foundry does not document is an error, and is remembered. */

export const violations = [];
export const setup = await (await fetch("/world.json")).json();
export const { generation } = setup;

export function violate(text) {
  violations.push(text);
  throw new Error(text);
}

/** The names that exist in this generation. "level@14" came with 14, and "teleport@-12" went after 12. */
export function known(names) {
  return names.split(/\s+/).flatMap((entry) => {
    const [name, since] = entry.split("@");
    return !since || (since < 0 ? generation <= -since : generation >= since) ? [name] : [];
  });
}

export function onlyKeys(what, object, allowed) {
  for (const key of Object.keys(object ?? {})) if (!allowed.includes(key)) violate(`${what} has no field ${key}`);
}

/** Reading a member that it does not have throws. */
export function sealed(what, object) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "string" && !(key in target) && !["then", "toJSON"].includes(key)) violate(`${what} has no ${key}`);
      return Reflect.get(target, key, receiver);
    },
  });
}

export function randomID() {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => letters[byte % letters.length]).join("");
}

export function isNewerVersion(version, than) {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    const nested = value?.constructor === Object && target[key]?.constructor === Object;
    target[key] = nested ? merge(target[key], value) : structuredClone(value);
  }
  return target;
}
