"""The static site on a plain file server, and a browser tab whose tables are on the device."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from teeter.service.memory import MemoryStore
from tests.browser.screens import Screen
from tests.service.helpers import tables_on

SUB_PATH = "games/teeter"

ROWS = """() => new Promise((resolve, reject) => {
  const opening = indexedDB.open("teeter");
  opening.onupgradeneeded = () => opening.transaction.abort();
  opening.onerror = () => resolve({});
  opening.onsuccess = () => {
    const rows = opening.result.transaction("rows").objectStore("rows");
    const [keys, texts] = [rows.getAllKeys(), rows.getAll()];
    texts.onsuccess = () => resolve(Object.fromEntries(keys.result.map((key, i) => [key, texts.result[i]])));
    opening.result.close();
  };
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class FileServer:
    """Serves the folder `root`, which has the site under SUB_PATH. `url` is the site's, with no trailing slash."""

    def __init__(self, root):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=root))
        self.url = f"http://127.0.0.1:{self._server.server_port}/{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class DeviceScreen(Screen):
    """Its `view` is read from IndexedDB, so `settle` also checks that what is shown has been stored."""

    def stored_tables(self):
        store = MemoryStore()
        store.load(self.page.evaluate(ROWS))
        return tables_on(store)

    def view(self):
        return json.loads(self.stored_tables().view(self.table_id, "device"))

    def open_record(self, record):
        """Opens a saved game from the first screen. Its key `bots` may give each seat's level."""
        file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
        self.home().page.locator("main.home > input[type=file]").set_input_files(file)
        self.settle()
        return self
