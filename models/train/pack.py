"""Packs' alphabets and float weights, as the trainer reads and writes them. Each pack has one head."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from network import Network

HEAD = ("head.weight", "head.bias")


def alphabet_of(folder: Path) -> str:
    alphabet: str = json.loads((folder / "pack.json").read_text(encoding="utf-8"))["alphabet"]
    return alphabet


def encoder_of(folder: Path) -> Path:
    """Packs that share an encoder name the folder beside them that holds it."""
    shared = json.loads((folder / "pack.json").read_text(encoding="utf-8")).get("encoder")
    return (folder.parent / shared if shared else folder) / "encoder.safetensors"


def build(weights: dict[str, Tensor], heads: int = 1) -> Network:
    """The network that has these weights."""
    rows, width = weights["head.weight"].shape
    network = Network(rows // heads, width, sum(name.endswith(".mix") for name in weights), heads)
    network.load_state_dict(weights)
    return network


def load(folders: list[Path], alphabets: list[str]) -> Network:
    """The first pack's encoder, with each pack's head fitted to an alphabet. A new character starts unlikely."""
    classes = 1 + max(map(len, alphabets))
    rows, biases = [], []
    for folder, alphabet in zip(folders, alphabets, strict=True):
        head, known = load_file(folder / "head.safetensors"), alphabet_of(folder)
        weight, bias = (head[name] for name in HEAD)
        places = [0, *(known.find(character) + 1 or -1 for character in alphabet)]
        places += [-1] * (classes - len(places))
        rows.append(torch.cat([weight, weight[1:].mean(dim=0, keepdim=True)])[places])
        biases.append(torch.cat([bias, bias.min()[None]])[places])
    heads = dict(zip(HEAD, (torch.cat(rows), torch.cat(biases)), strict=True))
    return build(load_file(encoder_of(folders[0])) | heads, len(folders))


def save(folders: list[Path], network: Network, alphabets: list[str]) -> None:
    """Weights are kept in half precision, which halves their size."""
    encoder = {name: value.half() for name, value in network.state_dict().items()}
    heads = {name: encoder.pop(name).chunk(len(folders)) for name in HEAD}
    for i, (folder, alphabet) in enumerate(zip(folders, alphabets, strict=True)):
        if alphabet != alphabet_of(folder):
            raise SystemExit(f"{folder} has another alphabet than the run")
        encoder_of(folder).parent.mkdir(exist_ok=True)
        save_file(encoder, encoder_of(folder))
        save_file({name: heads[name][i][: 1 + len(alphabet)].clone() for name in HEAD}, folder / "head.safetensors")
