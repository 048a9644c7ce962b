const PATIENCE_MS = 6000;
const FILE_PATIENCE_MS = 120_000;

/**
 * Sends JSON, or a file as it is.
 * Resolves to `{ ok, body }`, or to null if Tablée's answer did not arrive.
 */
export async function request(method, url, content) {
  const file = content instanceof Blob;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), file ? FILE_PATIENCE_MS : PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method,
      headers: file ? {} : { "Content-Type": "application/json" },
      body: file ? content : JSON.stringify(content),
      signal: giveUp.signal,
    });
    const body = await response.json();
    // The database may have taken the move before it went, so this is no answer either.
    return body.error === "database_away" ? null : { ok: response.ok, body };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** The words for a request that failed: the server's own, if it answered. */
export function failureOf(answer) {
  return answer?.body.message ?? document.getElementById("toasts").dataset.failed;
}

/** Resolves to a page's document, or to null if Tablée did not answer in time, or failed. */
export async function fetchPage(url, patienceMs, { failsFrom = 500 } = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const response = await fetch(url, { signal: giveUp.signal });
    if (response.status >= failsFrom) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
