"""The routes: TF Serving's status, metadata and predict, and the page."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tfshorttext.errors import UserError
from tfshorttext.serving.preview.protocol import format_response, parse_request
from tfshorttext.serving.preview.store import ModelStore, Servable

MAX_BODY_BYTES = 4 * 2**20

_PAGE = Path(__file__).parent / "page"
_OWN_FILES_ONLY = {"Content-Security-Policy": "default-src 'self'; img-src data:"}
_MODEL_PATH = re.compile(r"([^/]+?)(?:/versions/([0-9]{1,18}))?(:predict|/metadata)?")


# From a model and one row of its inputs, to that answer's explanation, if it has one.
Explain = Callable[[Servable, dict[str, str]], dict[str, Any] | None]


def create_app(store: ModelStore, explain: Explain | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.mount("/page", StaticFiles(directory=_PAGE))

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code)

    @app.exception_handler(ClientDisconnect)
    async def give_up(_: Request, error: ClientDisconnect) -> JSONResponse:
        # Nobody reads this, but an exception with no handler would be logged with its traceback.
        return JSONResponse({"error": "The request ended before its body did."}, 400)

    @app.exception_handler(Exception)
    async def fail(_: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"error": f"{type(error).__name__}: see the server's log."}, 500)

    @app.get("/")
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_OWN_FILES_ONLY)

    @app.get("/models")
    async def names() -> list[str]:
        return sorted(store.models)

    @app.post("/explanations/{name}")
    async def explanation(name: str, request: Request) -> JSONResponse:
        servable, body = _find(store, name, None), await _read_body(request)
        return JSONResponse(explain and await run_in_threadpool(_explain, explain, servable, body))

    @app.api_route("/v1/models/{path:path}", methods=["GET", "POST"])
    async def model_api(path: str, request: Request) -> JSONResponse:
        match = _MODEL_PATH.fullmatch(path)
        if not match or (match[3] == ":predict") != (request.method == "POST"):
            raise HTTPException(400, f"Malformed request: {request.method} /v1/models/{path}")
        name, version, action = match.groups()
        servable = _find(store, name, version)
        if action == ":predict":
            return await run_in_threadpool(_predict, servable, await _read_body(request))
        return JSONResponse(_metadata(name, servable) if action else _status(servable))

    return app


def _find(store: ModelStore, name: str, version: str | None) -> Servable:
    servable = store.models.get(name)
    if servable is None or (version and int(version) != servable.version):
        wanted = f"Specific({name}, {version})" if version else f"Latest({name})"
        raise HTTPException(404, f"Servable not found for request: {wanted}")
    return servable


async def _read_body(request: Request) -> bytes:
    too_large = HTTPException(413, f"A request may hold at most {MAX_BODY_BYTES} bytes.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body)


def _predict(servable: Servable, body: bytes) -> JSONResponse:
    try:
        request = parse_request(body, servable.runner.signatures)
        outputs = servable.runner.run(request.columns, request.signature)
    except UserError as error:
        raise HTTPException(400, str(error)) from error
    return JSONResponse(format_response(outputs, request.row_format))


def _explain(explain: Explain, servable: Servable, body: bytes) -> dict[str, Any] | None:
    try:
        columns = parse_request(body, servable.runner.signatures).columns
        if any(len(texts) != 1 for texts in columns.values()):
            raise UserError("An explanation is of one instance.")
        return explain(servable, {name: _text(texts[0]) for name, texts in columns.items()})
    except UserError as error:
        raise HTTPException(400, str(error)) from error


def _text(value: str | bytes) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _status(servable: Servable) -> dict[str, Any]:
    status = {"error_code": "OK", "error_message": ""}
    version = {"version": str(servable.version), "state": "AVAILABLE", "status": status}
    return {"model_version_status": [version]}


def _metadata(name: str, servable: Servable) -> dict[str, Any]:
    return {
        "model_spec": {"name": name, "signature_name": "", "version": str(servable.version)},
        "metadata": {"signature_def": {"signature_def": servable.signature_defs}},
    }
