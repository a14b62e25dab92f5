"""The part of GitHub's and GitLab's REST APIs that holds the comments of one request, on this machine."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

PERSON, BOT, STRANGER = {"id": 1, "type": "User"}, {"id": 2, "type": "Bot"}, {"id": 3, "type": "User"}
WRITERS = {"personal": PERSON, "workflow": BOT}
PER_PAGE = 30
LONGEST_BODY = 65_536
USER = ("/user", "/api/v4/user")
LISTS = ("/repos/team/app/issues/7/comments", "/api/v4/projects/5/merge_requests/7/notes")
EDITS = {"PATCH": "/repos/team/app/issues/comments", "PUT": LISTS[1]}


def new_comment(comments, author, body):
    # GitHub names the writer `user`, and GitLab `author`.
    comments.append({"id": 4_000_000_000 + len(comments), "user": author, "author": author, "body": body})
    return comments[-1]


class _Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url, comments = urlsplit(self.path), self.server.comments
        if url.path in USER and self.writer is PERSON:
            return self.answer(200, PERSON)
        if url.path not in LISTS:
            return self.answer(403, {"message": "Resource not accessible by integration"})
        page = int(parse_qs(url.query).get("page", ["1"])[0])
        more = f'<{self.server.address}{url.path}?page={page + 1}>; rel="next"'
        shown = comments[(page - 1) * PER_PAGE : page * PER_PAGE]
        return self.answer(200, shown, more if len(comments) > page * PER_PAGE else None)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if not self.writer:
            return self.answer(403, {"message": "Resource not accessible by integration"})
        if len(body) > LONGEST_BODY:
            return self.answer(422, {"message": "Body is too long"})
        if self.command == "POST" and self.path in LISTS:
            return self.answer(201, new_comment(self.server.comments, self.writer, body))
        for comment in self.server.comments:
            if self.path == f"{EDITS.get(self.command)}/{comment['id']}":
                comment["body"] = body
                return self.answer(200, comment)
        return self.answer(404, {"message": "Not Found"})

    do_PATCH = do_PUT = do_POST

    @property
    def writer(self):
        return WRITERS.get((self.headers["Private-Token"] or self.headers["Authorization"] or "none").split()[-1])

    def answer(self, status, value, link=None):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if link:
            self.send_header("Link", link)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())


@contextmanager
def serving():
    with HTTPServer(("127.0.0.1", 0), _Api) as api:
        api.comments, api.address = [], f"http://127.0.0.1:{api.server_port}"
        threading.Thread(target=api.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield api
        finally:
            api.shutdown()
