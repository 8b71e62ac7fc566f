// The build puts FILES and VERSION in front of this.
//
// A new version waits until every tab of the old one has closed, so nothing changes during a talk.

const PREFIX = `lanewise ${registration.scope} `;
const PATIENCE_MS = 3000;

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

/** Assets are named by their contents, so a kept one is never stale. The page itself is fresh when it can be. */
async function answer(request) {
  const isPage =
    new URL(request.url).pathname.replace(/index\.html$/, '') === new URL(registration.scope).pathname;
  if (!isPage) return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  const kept = await caches.match('./', { cacheName: PREFIX + VERSION, ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  return fresh?.ok || fresh?.type === 'opaqueredirect' ? fresh : kept;
}

addEventListener('install', (event) =>
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(FILES))),
);
addEventListener('activate', (event) => event.waitUntil(dropOldVersions()));
addEventListener(
  'fetch',
  (event) => event.request.method === 'GET' && event.respondWith(answer(event.request)),
);
