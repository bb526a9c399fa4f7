"""One TF Serving set-up, as a command line, a `docker run` or a Compose file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tfshorttext.export.endpoints import (
    GRPC_PORT,
    LOOPBACK,
    REST_PORT,
    TIMEOUT_SECONDS,
    X86_TAGS,
    host_and_port,
    model_path,
)
from tfshorttext.serving.catalog import ServedModel
from tfshorttext.serving.config import BATCHING_CONFIG, MODELS_CONFIG, MONITORING_CONFIG
from tfshorttext.serving.graphs import wants_x86

BINARY = "tensorflow_model_server"
IMAGE = "tensorflow/serving:2.20.0"

# The image has bash and grep, but no curl or wget. The arguments are the models' status paths.
_HEALTH_CHECK = (
    f"for path; do exec 3<>/dev/tcp/{LOOPBACK}/{REST_PORT}"
    """ && printf 'GET %s HTTP/1.0\\r\\n\\r\\n' "$path" >&3"""
    """ && grep -q '"AVAILABLE"' <&3 || exit 1; done"""
)


@dataclass(frozen=True)
class Deployment:
    models: list[ServedModel]
    config_dir: Path
    host: str = LOOPBACK
    rest_port: int = REST_PORT
    grpc_port: int = GRPC_PORT

    def binary_command(self) -> list[str]:
        return [BINARY, *self._flags(self.grpc_port, self.rest_port)]

    def docker_command(self) -> list[str]:
        # --init hands Ctrl-C on to the server, which as process 1 would ignore it.
        command = ["docker", "run", "--rm", "--init", "--entrypoint", BINARY]
        for port in self._published_ports():
            command += ["--publish", port]
        for folder in self._mounts():
            path = folder.replace('"', '""')  # --mount reads its value as a line of CSV.
            command += ["--mount", f'type=bind,"source={path}","target={path}",readonly']
        return [*command, IMAGE, *self._flags(GRPC_PORT, REST_PORT)]

    def compose(self) -> dict[str, Any]:
        def literal(text: str) -> str:
            return text.replace("$", "$$")  # Compose would fill in a variable.

        paths = [model_path(model.name) for model in self.models]
        service = {
            "image": IMAGE,
            "init": True,
            "restart": "unless-stopped",
            "entrypoint": [BINARY],
            "command": [literal(flag) for flag in self._flags(GRPC_PORT, REST_PORT)],
            "ports": self._published_ports(),
            "healthcheck": {
                "test": ["CMD", "bash", "-c", literal(_HEALTH_CHECK), "healthcheck", *paths],
                "interval": "10s",
                "timeout": "5s",
                "start_period": "2m",
            },
            "volumes": [
                {"type": "bind", "source": path, "target": path, "read_only": True}
                for path in map(literal, self._mounts())
            ],
        }
        return {"services": {"serving": service}}

    def _flags(self, grpc_port: int, rest_port: int) -> list[str]:
        return [
            f"--port={grpc_port}",
            f"--rest_api_port={rest_port}",
            # Left to itself, the server gives up after 30 s.
            f"--rest_api_timeout_in_ms={TIMEOUT_SECONDS * 1000}",
            f"--model_config_file={self.config_dir / MODELS_CONFIG}",
            "--enable_batching=true",
            f"--batching_parameters_file={self.config_dir / BATCHING_CONFIG}",
            f"--monitoring_config_file={self.config_dir / MONITORING_CONFIG}",
            *([f"--saved_model_tags={','.join(X86_TAGS)}"] if wants_x86(self.models) else []),
        ]

    def _published_ports(self) -> list[str]:
        ports = {GRPC_PORT: self.grpc_port, REST_PORT: self.rest_port}
        return [f"{host_and_port(self.host, outer)}:{inner}" for inner, outer in ports.items()]

    def _mounts(self) -> list[str]:
        """Folders keep their paths in the container, so one models.config fits every engine."""
        folders = {model.folder for model in self.models}
        elsewhere = sorted(path for path in folders if not path.is_relative_to(self.config_dir))
        return [str(path) for path in (self.config_dir, *elsewhere)]
