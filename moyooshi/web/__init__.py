"""The page for residents: server-rendered, read-only, and with no script."""

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from moyooshi.web import feeds, pages, wording
from moyooshi.web.publication import Publication
from moyooshi.web.question import BadQuestion
from storage.errors import StorageError

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_TROUBLES = {
    400: "条件を読み取れませんでした",
    404: "ページが見つかりません",
    405: "このページは閲覧専用です",
}


def create_app(publication: Publication) -> Flask:
    app = Flask(__name__)
    app.extensions["publication"] = publication
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(publication=publication, wording=wording)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(feeds.blueprint)

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
        heading = _TROUBLES.get(error.code or 500, "ただいま表示できません")
        reason = error.description if isinstance(error, BadQuestion) else None
        return render_template("error.html", heading=heading, reason=reason), error.code or 500, error.get_headers()

    @app.errorhandler(StorageError)
    def apologise(error: StorageError) -> tuple[str, int, list[tuple[str, str]]]:
        app.logger.error("%s", error)  # it names the database, so it is for the operator alone
        return explain(ServiceUnavailable())

    return app
