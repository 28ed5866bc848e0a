"""Starting ONNX Runtime, which runs the reader, the rater and the event model's largest product."""

import os
from typing import Any

# ONNX Runtime reports its use to Microsoft unless this is set before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def session(graph: bytes, optimize: bool = True) -> Any:
    """A session on the CPU. Loading from bytes leaves a graph no folder in which to name other files."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for Windows builds, which ignore ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # threads take whole batches, which shares the work better
    options.enable_mem_pattern = False  # plans are kept per input shape, and shapes seldom repeat
    options.log_severity_level = 4
    if not optimize:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    slow = ["SkipLayerNormFusion"]  # six times slower on a CPU than the two operators it replaces
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=slow, enable_fallback=0
    )
