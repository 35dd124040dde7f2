"""SmolLM2's published weights as the 8-bit GGUF file that llama.cpp runs. It needs no torch."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

_QUANTISED = gguf.GGMLQuantizationType.Q8_0


def convert(
    tensors: Path, files: Mapping[str, Path], target: Path, progress: Callable[[float], None]
) -> None:
    described = {name: json.loads(path.read_bytes()) for name, path in files.items()}
    config = described["config.json"]
    writer = gguf.GGUFWriter(target, "llama")
    _add_shape(writer, config)
    _add_tokenizer(writer, config, described["tokenizer.json"])
    writer.add_chat_template(described["tokenizer_config.json"]["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    stored = _stored(tensors)
    for done, (name, halves) in enumerate(stored.items()):
        progress(done / len(stored))
        values, known_as = _decoded(name, halves, config), names[name.removesuffix(".weight")] + ".weight"
        if values.ndim == 1:
            writer.add_tensor(known_as, values)
        else:
            writer.add_tensor(known_as, gguf.quantize(values, _QUANTISED), raw_dtype=_QUANTISED)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _stored(path: Path) -> dict[str, NDArray[np.uint16]]:
    """A safetensors file is a header's length, the header, and the data. These are all bfloat16."""
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(length))
    header.pop("__metadata__", None)
    data = np.memmap(path, np.uint8, "r", offset=8 + length)
    return {
        name: np.asarray(data[slice(*about["data_offsets"])]).view("<u2").reshape(about["shape"])
        for name, about in header.items()
    }


def _decoded(name: str, halves: NDArray[np.uint16], config: Mapping[str, Any]) -> NDArray[np.float32]:
    values = (halves.astype(np.uint32) << 16).view(np.float32)
    if ".q_proj" not in name and ".k_proj" not in name:
        return values
    # llama.cpp rotates neighbouring rows of a head, where transformers pairs its two halves.
    heads = config["num_attention_heads" if ".q_proj" in name else "num_key_value_heads"]
    return values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)


def _add_shape(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, config: Mapping[str, Any], tokenizer: Mapping[str, Any]) -> None:
    numbers = tokenizer["model"]["vocab"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
