"""The network as an ONNX graph that names its weights but does not hold them.

It is built node by node because torch's exporter copies, renames and transposes the weights, and
they would then be stored twice.
"""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.weights import SCALE, Arrays

__all__: list[str] = []

_OPSET = 20
_IR_VERSION = 9


def build_graph(config: TaggerConfig, arrays: Arrays) -> bytes:
    """Serialise a graph from a `Batch` to "logits", and to each word's "vectors" in context."""
    graph = _Graph(arrays, config.encoder)
    embedded, hidden = graph.embeddings()
    padding = graph.node("Sub", "mask", graph.constant(1.0))
    bias = graph.node("Mul", padding, graph.constant(10_000.0))
    bias = graph.node("Unsqueeze", bias, graph.constant([1, 2]))
    for layer in range(config.encoder["num_hidden_layers"]):
        hidden = graph.layer(hidden, bias, f"encoder.encoder.layer.{layer}")
    vectors = graph.node("MatMul", "pooling", hidden, output="vectors")
    alone = graph.norm(graph.node("MatMul", "pooling", embedded), "alone", epsilon=1e-5)
    features = graph.node("Concat", vectors, alone, axis=-1)
    heads = [graph.feed(features, f"{h}.0", f"{h}.2") for h in ("metaphor", "idiom", "tag")]
    graph.node("Concat", *heads, axis=-1, output="logits")

    value, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        value("ids", TensorProto.INT64, ["windows", "pieces"]),
        value("mask", real, ["windows", "pieces"]),
        value("pooling", real, ["windows", "words", "pieces"]),
    ]
    outputs = [
        value("logits", real, ["windows", "words", 2 + len(config.tags)]),
        value("vectors", real, ["windows", "words", config.encoder["hidden_size"]]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "tagger", inputs, outputs, graph.initializers),
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
    )
    return bytes(model.SerializeToString())


class _Graph:
    """Collects nodes. Each method returns the name of its result."""

    def __init__(self, arrays: Arrays, encoder: dict[str, Any]) -> None:
        self.arrays = arrays
        self.encoder = encoder
        self.nodes: list[NodeProto] = []
        self.initializers = [
            TensorProto(
                name=name,
                dims=array.shape,
                data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
                data_location=TensorProto.EXTERNAL,
                external_data=[{"key": "location", "value": "model.safetensors"}],
            )
            for name, array in arrays.items()
        ]

    def node(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: float | list[int]) -> str:
        name = f"constant_{len(self.initializers)}"
        array = np.array(value, np.float32 if isinstance(value, float) else np.int64)
        self.initializers.append(numpy_helper.from_array(array, name))
        return name

    def matrix(self, name: str, rows: str | None = None) -> str:
        """A matrix, or some rows of it, as floats. onnxruntime converts a whole one at loading."""
        values, scale = name, name + SCALE
        if rows is not None:
            values = self.node("Gather", values, rows)
        if scale not in self.arrays:
            return values
        if rows is not None:
            scale = self.node("Gather", scale, rows)
        return self.node("Mul", self.node("Cast", values, to=TensorProto.FLOAT), scale)

    def linear(self, x: str, name: str) -> str:
        weight = self.node("Transpose", self.matrix(f"{name}.weight"), perm=[1, 0])
        return self.node("Add", self.node("MatMul", x, weight), f"{name}.bias")

    def feed(self, x: str, first: str, second: str) -> str:
        return self.linear(self.node("Gelu", self.linear(x, first)), second)

    def norm(self, x: str, name: str, epsilon: float | None = None) -> str:
        epsilon = epsilon or self.encoder["layer_norm_eps"]
        return self.node("LayerNormalization", x, f"{name}.weight", f"{name}.bias", epsilon=epsilon)

    def embeddings(self) -> tuple[str, str]:
        """Each piece's own vector, and the first layer's input."""
        name = "encoder.embeddings"
        embedded = self.matrix(f"{name}.word_embeddings.weight", "ids")
        length = self.node("Shape", "ids", start=1)
        table = self.matrix(f"{name}.position_embeddings.weight")
        places = self.node("Slice", table, self.constant([0]), length, self.constant([0]))
        kind = self.matrix(f"{name}.token_type_embeddings.weight", self.constant([0]))
        total = self.node("Add", embedded, self.node("Add", places, kind))
        return embedded, self.norm(total, f"{name}.LayerNorm")

    def layer(self, x: str, bias: str, name: str) -> str:
        mixed = self.attention(x, bias, f"{name}.attention.self")
        mixed = self.linear(mixed, f"{name}.attention.output.dense")
        x = self.norm(self.node("Add", mixed, x), f"{name}.attention.output.LayerNorm")
        fed = self.feed(x, f"{name}.intermediate.dense", f"{name}.output.dense")
        return self.norm(self.node("Add", fed, x), f"{name}.output.LayerNorm")

    def attention(self, x: str, bias: str, name: str) -> str:
        width, count = self.encoder["hidden_size"], self.encoder["num_attention_heads"]
        shape = self.constant([0, 0, count, width // count])

        def heads(part: str, order: list[int]) -> str:
            split = self.node("Reshape", self.linear(x, f"{name}.{part}"), shape)
            return self.node("Transpose", split, perm=order)

        scores = self.node("MatMul", heads("query", [0, 2, 1, 3]), heads("key", [0, 2, 3, 1]))
        scores = self.node("Mul", scores, self.constant(float((width // count) ** -0.5)))
        weights = self.node("Softmax", self.node("Add", scores, bias), axis=-1)
        mixed = self.node("MatMul", weights, heads("value", [0, 2, 1, 3]))
        mixed = self.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return self.node("Reshape", mixed, self.constant([0, 0, width]))
