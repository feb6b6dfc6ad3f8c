"""Rewrites a dense Granite model in place as the Llama that it equals, which Ollama can import: as_llama.py FOLDER.

Granite is Llama with four constant factors and a fused gate. The factors move into the weights.
"""

import json
import sys
from pathlib import Path

import ml_dtypes  # noqa: F401 (teaches numpy bfloat16)
import numpy as np
from safetensors.numpy import load_file, save_file


def convert(folder: Path) -> None:
    config = json.loads((folder / "config.json").read_text())
    head = config["hidden_size"] // config["num_attention_heads"]
    factors = {
        "embed_tokens": config["embedding_multiplier"],
        "lm_head": 1 / config["logits_scaling"],
        "q_proj": config["attention_multiplier"] * head**0.5,
        "o_proj": config["residual_multiplier"],
        "down_proj": config["residual_multiplier"],
    }
    weights = load_file(folder / "model.safetensors")
    weights["lm_head.weight"] = weights["model.embed_tokens.weight"]
    for name in [name for name in weights if ".input_linear." in name]:
        layer = name.split("shared_mlp")[0]
        weights[layer + "mlp.gate_proj.weight"], weights[layer + "mlp.up_proj.weight"] = np.split(weights.pop(name), 2)
        weights[layer + "mlp.down_proj.weight"] = weights.pop(layer + "shared_mlp.output_linear.weight")
    scaled = {
        name: (w.astype(np.float32) * factors.get(name.split(".")[-2], 1)).astype(np.float16)
        for name, w in weights.items()
    }
    save_file(scaled, folder / "model.safetensors")
    config.update(architectures=["LlamaForCausalLM"], model_type="llama", tie_word_embeddings=False)
    (folder / "config.json").write_text(json.dumps(config))


convert(Path(sys.argv[1]))
