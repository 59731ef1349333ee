"""Running a script in headless Chromium, on pages served on loopback."""

import html
import json
import os
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.shared import unavailable

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --virtual-time-budget=20000"
).split()

# Each sample is written into a frame of its own, and `job` is then called with the frame's window.
DRIVER = """<!DOCTYPE html><meta charset=utf-8><body><pre id=results></pre><script>
const pause = () => new Promise(done => setTimeout(done, 10));
%s
(async () => {
  const results = [];
  for (const sample of await (await fetch("/samples")).json()) {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.width = 800;
    const page = frame.contentWindow;
    const state = {ran: false};
    page.document.open();
    page.ran = () => { state.ran = true; };
    page.document.write(sample);
    page.document.close();
    results.push(await job(page, state));
    frame.remove();
  }
  document.getElementById("results").textContent = JSON.stringify(results);
})();
</script>"""


def in_browser(job, samples, folder):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        unavailable("Chromium is not installed")
    served = {"/driver": DRIVER % job, "/samples": json.dumps(samples)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in served else 404)
            self.send_header("Content-Type", "text/html")
            # The samples may run what they like, but can load from this server alone.
            self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' data:")
            self.end_headers()
            self.wfile.write(served.get(self.path, "").encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        port = server.server_port
        # Hosts in the samples lead to this server, and no other name leads anywhere.
        hosts = f"MAP localhost 127.0.0.1:{port}, MAP 127.0.0.1 127.0.0.1:{port}, MAP * ~NOTFOUND"
        command = [browser, *FLAGS, f"--user-data-dir={folder}", f"--host-resolver-rules={hosts}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        command += ["--dump-dom", f"http://127.0.0.1:{port}/driver"]
        try:
            done = subprocess.run(command, capture_output=True, timeout=300, check=True)
        finally:
            server.shutdown()
    found = re.search(r'<pre id="results">(.+?)</pre>', done.stdout.decode(), re.DOTALL)
    assert found, done.stderr.decode()[-2000:]
    results = json.loads(html.unescape(found[1]))
    assert len(results) == len(samples)
    return results
