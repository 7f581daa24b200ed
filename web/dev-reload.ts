// Part of the page only under `make dev`: reloads it once the server has another version.
const version = new URL(".", import.meta.url).pathname.slice(1);

async function reloadIfStale(): Promise<void> {
  const response = await fetch(location.href).catch(() => null); // the server is restarting
  if (response?.ok && !(await response.text()).includes(version)) location.reload();
}

setInterval(() => void reloadIfStale(), 500);
