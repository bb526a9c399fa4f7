"""Serve models over HTTP with TF Serving, or with a preview server where it is missing."""

import argparse
import logging
import os
import sys
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from tfshorttext.cli.output import print_json
from tfshorttext.errors import UserError, require_extra
from tfshorttext.export.endpoints import GRPC_PORT, LOOPBACK, REST_PORT, host_and_port, model_url
from tfshorttext.serving.catalog import find_models
from tfshorttext.serving.config import METRICS_PATH, write_configs
from tfshorttext.serving.deployment import Deployment
from tfshorttext.serving.engines import ENGINES, choose_engine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a folder of models, one model or one version")
    add("--host", type=address, default=LOOPBACK, help="0.0.0.0 lets other machines connect")
    add("--port", type=port, default=REST_PORT, help="REST port (default: %(default)s)")
    add("--grpc-port", type=port, default=GRPC_PORT, help="gRPC port (default: %(default)s)")
    add("--engine", choices=ENGINES, default="auto", help="what serves (default: the first found)")
    add("--config-dir", type=Path, help="where the config files go (default: DIR)")
    add("--compose", action="store_true", help="print a Docker Compose file and start nothing")


def address(text: str) -> str:
    return LOOPBACK if text == "localhost" else str(ip_address(text))


def port(text: str) -> int:
    if not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def run(args: argparse.Namespace) -> None:
    models = find_models(args.folder)
    engine = "docker" if args.compose else choose_engine(args.engine, args.host)
    home = args.folder if models[0].pinned is None else models[0].folder
    config_dir = (args.config_dir or home).resolve()
    deployment = Deployment(models, config_dir, args.host, args.port, args.grpc_port)
    try:
        config_dir.mkdir(parents=True, exist_ok=True)
        write_configs(config_dir, models)
    except OSError as error:
        if engine != "preview":  # The preview server reads none of them.
            raise UserError(f"Cannot write the config files: {error}. Use --config-dir.") from error
    if args.compose:
        _print_compose(deployment, args.json)
    elif engine == "preview":
        _preview(deployment, args)
    else:
        if args.port == args.grpc_port:
            raise UserError(f"REST and gRPC cannot share port {args.port}. Use --grpc-port.")
        command = deployment.binary_command() if engine == "binary" else deployment.docker_command()
        _announce(deployment, engine, args.json)
        os.execvp(command[0], command)


def _print_compose(deployment: Deployment, as_json: bool) -> None:
    import yaml

    if as_json:
        print_json(deployment.compose())
    else:
        yaml.safe_dump(deployment.compose(), sys.stdout, sort_keys=False, allow_unicode=True)


def _preview(deployment: Deployment, args: argparse.Namespace) -> None:
    require_extra("preview", "The preview server", "fastapi", "uvicorn")
    from tfshorttext.serving.preview.server import serve
    from tfshorttext.workflows.page_explanations import PageExplanations

    announce = partial(_announce, deployment, "preview", args.json)
    serve(args.folder, args.host, args.port, announce, PageExplanations())


def _announce(deployment: Deployment, engine: str, as_json: bool) -> None:
    host = LOOPBACK if ip_address(deployment.host).is_unspecified else deployment.host
    urls = {
        model.name: model_url(model.name, host, deployment.rest_port) for model in deployment.models
    }
    if as_json:
        print_json({"engine": engine, "models": urls})
    else:
        for name, url in urls.items():
            print(f"{name}: {url}:predict")
    sys.stdout.flush()
    log, server = logging.getLogger("tfshorttext"), host_and_port(host, deployment.rest_port)
    if engine == "preview":
        log.info("Try the models at http://%s/ (Ctrl-C stops).", server)
    else:
        log.info("Prometheus can read its metrics at http://%s%s", server, METRICS_PATH)
