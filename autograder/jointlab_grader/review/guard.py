"""Keeps out everyone who lacks the link, and every other site that a marker has open."""

import hashlib
import hmac
import secrets
from datetime import timedelta

from flask import Flask, Response, abort, redirect, request, session
from werkzeug import Response as AnyResponse

_HEADERS = {
    # A second wall behind the sanitiser: only our own files run, and nothing else loads.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def guard(app: Flask, token: str) -> None:
    app.config.update(
        SECRET_KEY=token,
        # With any port, since ssh may forward another. Other names could be rebound to us.
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        # Cookies ignore ports, so the desks of two homeworks need different names.
        SESSION_COOKIE_NAME=f"jointlab-{hashlib.sha256(token.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
    )

    @app.before_request
    def admit() -> AnyResponse | None:
        host = request.host  # reading it checks it
        offered = request.args.get("token", "")
        if request.method == "GET" and hmac.compare_digest(offered.encode(), token.encode()):
            session.permanent = True
            session.setdefault("browser", secrets.token_hex(8))
            return redirect("/")  # which takes the token out of the address bar
        if "browser" not in session:
            abort(403, "Open the whole link that `jointlab review` printed.")
        if request.method not in ("GET", "HEAD") and request.origin != f"http://{host}":
            abort(403, "This request came from another site.")
        return None

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
