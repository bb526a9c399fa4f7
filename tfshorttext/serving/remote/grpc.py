"""A client for TF Serving's gRPC API."""

from collections.abc import Callable, Mapping
from typing import Any

import grpc
import tensorflow as tf
from google.protobuf.json_format import MessageToDict
from tensorflow_serving.apis.get_model_metadata_pb2 import GetModelMetadataRequest, SignatureDefMap
from tensorflow_serving.apis.model_pb2 import ModelSpec
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_service_pb2_grpc import PredictionServiceStub

from tfshorttext.errors import UserError
from tfshorttext.export.runner import Outputs
from tfshorttext.serving.remote.base import RemoteRunner

# A batch of long FAQ answers passes gRPC's default limit of 4 MB.
_OPTIONS = [("grpc.max_receive_message_length", -1)]


class GrpcRunner(RemoteRunner):
    def __init__(
        self, address: str, name: str, version: int | None, timeout: float, tls: bool
    ) -> None:
        self._address, self._timeout = address, timeout
        self._model = ModelSpec(name=name)
        if version is not None:
            self._model.version.value = version
        self._stub = PredictionServiceStub(
            grpc.secure_channel(address, grpc.ssl_channel_credentials(), _OPTIONS)
            if tls
            else grpc.insecure_channel(address, _OPTIONS)
        )
        request = GetModelMetadataRequest(model_spec=self._model, metadata_field=["signature_def"])
        signatures = SignatureDefMap()
        self._call(self._stub.GetModelMetadata, request).metadata["signature_def"].Unpack(
            signatures
        )
        super().__init__(MessageToDict(signatures)["signatureDef"])

    def _predict(self, columns: Mapping[str, list[bytes]], signature: str) -> Outputs:
        inputs = {name: tf.make_tensor_proto(texts, tf.string) for name, texts in columns.items()}
        request = PredictRequest(model_spec=self._model, inputs=inputs)
        request.model_spec.signature_name = signature
        response = self._call(self._stub.Predict, request)
        return {name: tf.make_ndarray(tensor) for name, tensor in response.outputs.items()}

    def _call(self, method: Callable[..., Any], request: Any) -> Any:
        try:
            return method(request, timeout=self._timeout)
        except grpc.RpcError as error:
            raise UserError(
                f"The gRPC call to {self._address} ended with {error.code().name}: "
                f"{error.details()}"
            ) from error
