import http.client
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import Case, FULL, ask, post, run, serving, started, wait_until


class Server(Case):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(started("shesh", "serve", "--port", 0, "--json"))
        self.port = json.loads(self.server.stdout.readline())["port"]

    def post(self, path, body, method="POST", **headers):
        return post(self.port, path, body, method, **headers)

    def test_answers_are_the_command_lines(self):
        for route, dice in ("move", ["31"]), ("legal", ["31"]), ("cube", []), ("eval", []):
            request = {
                "position": "start",
                "dice": [3, 1] if dice else None,
                "match": 5,
                "score": [1, 2],
            }
            self.assertEqual(
                self.post(f"/api/{route}", request),
                (200, ask(route, "start", *dice, "--match", 5, "--score", "1-2")),
            )

    def test_bad_requests_are_refused(self):
        good = {"position": "start", "dice": "31"}
        for status, path, body, options in [
            (400, "/api/move", "{", {}),
            (400, "/api/move", "[" * 5000, {}),
            (400, "/api/move", {**good, "plies": 4}, {}),
            (400, "/api/move", {**good, "dice": [7, 1]}, {}),
            (400, "/api/move", {**good, "weights": "net"}, {}),
            (400, "/api/game", {"action": "roll", "record": "junk"}, {}),
            (400, "/api/steps", {**good, "steps": [[24, 1]]}, {}),
            (404, "/../README.md", "", {"method": "GET"}),
            (405, "/api/move", "", {"method": "GET"}),
            (413, "/api/move", "", {"Content-Length": "99999999"}),
            (403, "/api/move", good, {"Host": "other.invalid"}),
            (403, "/api/move", good, {"Origin": "http://other.invalid"}),
        ]:
            answer = self.post(path, body, **options)
            self.assertEqual((answer[0], list(answer[1])), (status, ["error"]))

    def test_many_clients_are_served_while_others_stall(self):
        stalled = [
            self.enterContext(socket.create_connection(("127.0.0.1", self.port), 30))
            for _ in range(40)
        ]
        for connection in stalled:
            connection.sendall(
                b"POST /api/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
            )
        expected = {dice: (200, ask("move", "start", dice)) for dice in ("21", "43", "55", "64")}

        def client(dice, deadline):
            while time.monotonic() < deadline:
                self.assertEqual(
                    self.post("/api/move", {"position": "start", "dice": dice}), expected[dice]
                )

        def resident_pages_after(seconds):
            with ThreadPoolExecutor(32) as pool:
                list(pool.map(client, list(expected) * 8, [time.monotonic() + seconds] * 32))
            return int(Path(f"/proc/{self.server.pid}/statm").read_text().split()[1])

        settled = resident_pages_after(10 if FULL else 3)
        self.assertLess(resident_pages_after(50 if FULL else 3), settled * 1.25)
        self.assertEqual(stalled[0].recv(99), b"")

    def test_a_body_that_is_too_large_gets_its_answer(self):
        self.assertEqual(self.post("/api/analyze", b"x" * (5 << 20))[0], 413)
        self.assertEqual(self.post("/api/nothing", b"x" * (5 << 20))[0], 404)

    def test_clients_that_trickle_lock_nobody_out(self):
        for _ in range(600):
            slow = self.enterContext(socket.create_connection(("127.0.0.1", self.port), 30))
            slow.sendall(b"P")
        self.assertEqual(self.post("/api/health", "", method="GET")[1]["status"], "ok")
        with self.assertRaises(OSError):
            for _ in range(60):
                slow.sendall(b"O")
                time.sleep(0.5)

    def sent(self, port, path, body, version="1.1"):
        link = self.enterContext(socket.create_connection(("127.0.0.1", port), 60))
        head = f"POST {path} HTTP/{version}\r\nHost: localhost\r\nContent-Length: {len(body)}"
        link.sendall(f"{head}\r\n\r\n{body}".encode())
        return link

    def test_a_client_that_has_gone_frees_the_slot_for_heavy_work(self):
        options = "--match 25 --games 1 --seed 1 --cubeless --no-luck --save".split()
        run("shesh", "arena", "heuristic", "random", *options, self.folder)
        match = min(self.folder.iterdir()).read_text()
        endless = json.dumps({"position": "start", "trials": 10**6})
        with started(*"shesh serve --port 0 --json --time 1h --threads 1".split()) as server:
            port = json.loads(server.stdout.readline())["port"]

            def ticks_of_work():
                return int(Path(f"/proc/{server.pid}/stat").read_text().split()[13])

            for request in [
                ("/api/rollout", endless),
                ("/api/rollout", endless, "1.0"),
                ("/api/analyze?plies=3&breadth=wide", match),
            ]:
                before = ticks_of_work()
                with self.sent(port, *request):
                    wait_until(lambda: ticks_of_work() > before + 10)
                status, answer = post(port, "/api/rollout", {"position": "start", "trials": 2})
                self.assertEqual((status, answer.get("trials")), (200, 2), request[0])

    def test_a_client_that_has_only_closed_its_own_half_gets_the_whole_answer(self):
        link = self.sent(self.port, "/api/rollout", '{"position": "start", "trials": 8}')
        link.shutdown(socket.SHUT_WR)
        with http.client.HTTPResponse(link) as response:
            response.begin()
            self.assertEqual(json.load(response)["trials"], 8)

    def test_a_seed_is_kept_whole(self):
        seed = 2**62 + 1
        self.assertEqual(self.post("/api/game", {"action": "new", "seed": seed})[1]["seed"], seed)

    def test_other_hosts_and_origins_can_be_let_in(self):
        page = "http://localhost:3000"
        with serving("--allow-origin", f"{page}/", "--allow-host", "bot") as port:
            for status, headers in [
                (200, {"Origin": page}),
                (200, {"Host": "bot:80"}),
                (403, {"Origin": "http://localhost:300"}),
                (403, {"Origin": "http://localhost:30000"}),
                (403, {"Host": "bot.invalid"}),
            ]:
                answer = post(port, "/api/show", {"position": "start"}, **headers)
                self.assertEqual(answer[0], status, headers)
            link = http.client.HTTPConnection("127.0.0.1", port)
            self.addCleanup(link.close)
            link.request("OPTIONS", "/api/move", headers={"Origin": page})
            self.assertEqual(link.getresponse().headers["Access-Control-Allow-Origin"], page)
