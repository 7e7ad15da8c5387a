"""The network as an ONNX graph that names its weights but does not hold them.

It is built node by node because torch's exporter copies, renames and transposes the weights, and
they would then be stored twice.

The encoder multiplies in int8, with a quantisation scale for each subword. Quantising would magnify
the tiny differences that padding makes, so a batch holds windows of one length only. A window's
scores then do not depend on the rest of its batch.
"""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.weights import SCALE, SMOOTHING, Arrays

_OPSET = 20
_IR_VERSION = 9
_ONNXRUNTIME = "com.microsoft"


def build_graph(config: TaggerConfig, arrays: Arrays) -> bytes:
    """Serialise a graph from "ids" and "pooling" to "logits", and to each word's "vectors"."""
    graph = _Graph(arrays, config.encoder)
    embedded, hidden = graph.embeddings()
    for layer in range(config.encoder["num_hidden_layers"]):
        hidden = graph.layer(hidden, f"encoder.encoder.layer.{layer}")
    vectors = graph.node("MatMul", "pooling", hidden, output="vectors")
    alone = graph.norm(graph.node("MatMul", "pooling", embedded), "alone", epsilon=1e-5)
    features = graph.node("Concat", vectors, alone, axis=-1)
    heads = [
        graph.linear(graph.node("Gelu", graph.linear(features, f"{h.name}.0")), h.output_layer)
        for h in config.heads
    ]
    graph.node("Concat", *heads, axis=-1, output="logits")

    value, real = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [
        value("ids", TensorProto.INT64, ["windows", "pieces"]),
        value("pooling", real, ["windows", "words", "pieces"]),
    ]
    outputs = [
        value("logits", real, ["windows", "words", sum(head.width for head in config.heads)]),
        value("vectors", real, ["windows", "words", config.encoder["hidden_size"]]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "tagger", inputs, outputs, graph.initializers),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_ONNXRUNTIME, 1)],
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

    def constant(self, value: object, kind: type = np.int64) -> str:
        name = f"constant_{len(self.initializers)}"
        self.initializers.append(numpy_helper.from_array(np.array(value, kind), name))
        return name

    def rows(self, name: str, ids: str) -> str:
        """Look up rows of an embedding table, as floats."""
        values = self.node("Gather", name, ids)
        if name + SCALE not in self.arrays:
            return values
        scale = self.node("Gather", name + SCALE, ids)
        return self.node("Mul", self.node("Cast", values, to=TensorProto.FLOAT), scale)

    def linear(self, x: str, name: str) -> str:
        weight = self.node("Transpose", f"{name}.weight")
        return self.node("Add", self.node("MatMul", x, weight), f"{name}.bias")

    def products(self, x: str, *names: str) -> list[str]:
        """Multiply by each layer's matrix, in integers. The biases are left to the next node."""
        smoothings = [f"{name}.weight{SMOOTHING}" for name in names]
        if smoothings[0] in self.arrays:  # They are equal, but onnxruntime wants each array used.
            x = self.node("Mul", x, self.node("Reciprocal", self.node("Max", *smoothings)))
        largest = self.node("ReduceMax", self.node("Abs", x), self.constant([-1]))
        largest = self.node("Max", largest, self.constant(1e-6, np.float32))
        step, zero = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)
        whole = self.node("QuantizeLinear", self.node("Div", x, largest), step, zero)
        results = []
        for name in names:
            matrix = self.node("Transpose", f"{name}.weight")
            scale = self.node("Reshape", f"{name}.weight{SCALE}", self.constant([-1]))
            product = self.node(
                "MatMulIntegerToFloat", whole, matrix, step, scale, zero, domain=_ONNXRUNTIME
            )
            results.append(self.node("Mul", product, largest))
        return results

    def norm(self, x: str, name: str, epsilon: float | None = None) -> str:
        epsilon = epsilon or self.encoder["layer_norm_eps"]
        return self.node("LayerNormalization", x, f"{name}.weight", f"{name}.bias", epsilon=epsilon)

    def embeddings(self) -> tuple[str, str]:
        """Return each subword's embedding, and the first layer's input."""
        name = "encoder.embeddings"
        embedded = self.rows(f"{name}.word_embeddings.weight", "ids")
        length = self.node("Gather", self.node("Shape", "ids"), self.constant(1))
        positions = self.node("Range", self.constant(0), length, self.constant(1))
        places = self.rows(f"{name}.position_embeddings.weight", positions)
        kind = self.rows(f"{name}.token_type_embeddings.weight", self.constant([0]))
        total = self.node("Add", embedded, self.node("Add", places, kind))
        return embedded, self.norm(total, f"{name}.LayerNorm")

    def layer(self, x: str, name: str) -> str:
        x = self.added(x, self.attention(x, f"{name}.attention.self"), f"{name}.attention.output")
        [inner] = self.products(x, f"{name}.intermediate.dense")
        inner = self.node("Gelu", self.node("Add", inner, f"{name}.intermediate.dense.bias"))
        return self.added(x, inner, f"{name}.output")

    def added(self, x: str, change: str, name: str) -> str:
        [change] = self.products(change, f"{name}.dense")
        change = self.node("Add", change, f"{name}.dense.bias")
        return self.norm(self.node("Add", change, x), f"{name}.LayerNorm")

    def attention(self, x: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        bias = self.node("Concat", *(f"{part}.bias" for part in parts), axis=0)
        heads = self.encoder["num_attention_heads"]
        return self.node(
            "MultiHeadAttention",
            *self.products(x, *parts),
            bias,
            num_heads=heads,
            domain=_ONNXRUNTIME,
        )
