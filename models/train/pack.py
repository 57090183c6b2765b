"""A pack's alphabet and float weights, as the trainer reads and writes them."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from network import Network

# A keyboard's characters, then French ones. Accents are classes of their own, after their letter.
LATIN = "".join(map(chr, range(32, 127))) + "\u0300\u0301\u0302\u0308\u0327œŒæÆ«»€"


def build(weights: dict[str, Tensor]) -> Network:
    """The network that has these weights."""
    classes, width = weights["head.weight"].shape
    network = Network(classes, width, depth=sum(name.endswith(".mix") for name in weights))
    network.load_state_dict(weights)
    return network


def load(folder: Path, more_characters: str = "") -> tuple[Network, str]:
    """A pack's network and alphabet. Characters that it lacks join the head, as unlikely classes."""
    alphabet: str = json.loads((folder / "pack.json").read_text(encoding="utf-8"))["alphabet"]
    weights = load_file(folder / "encoder.safetensors") | load_file(folder / "head.safetensors")
    new = "".join(character for character in dict.fromkeys(more_characters) if character not in alphabet)
    head, bias = weights["head.weight"], weights["head.bias"]
    weights["head.weight"] = torch.cat([head, head[1:].mean(dim=0).expand(len(new), -1)])
    weights["head.bias"] = torch.cat([bias, bias.min().expand(len(new))])
    return build(weights), alphabet + new


def save(folder: Path, network: Network, alphabet: str) -> None:
    """Weights are kept in half precision, which halves their size."""
    weights = {name: value.half() for name, value in network.state_dict().items()}
    head = {name: weights.pop(name) for name in ("head.weight", "head.bias")}
    save_file(weights, folder / "encoder.safetensors")
    save_file(head, folder / "head.safetensors")
    description = folder / "pack.json"
    fields = json.loads(description.read_text(encoding="utf-8")) if description.exists() else {"name": "latin"}
    text = json.dumps(fields | {"alphabet": alphabet}, indent=2, ensure_ascii=False)
    description.write_text(text + "\n", encoding="utf-8")
