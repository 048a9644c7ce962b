const PATIENCE_MS = 6000;

/** Resolves to `{ ok, body }`, or to null if Tablée's answer did not arrive. */
export async function request(method, url, content) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(content),
      signal: giveUp.signal,
    });
    return { ok: response.ok, body: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
