"""Writes the values of a tiny random network, against which the Go tests check their own."""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

from batches import Batch
from network import FEATURES, KERNEL, POINTS_PER_FRAME, Network

CLASSES = 6
FRAMES = [11, 7]
LABELS = [[1, 2, 2, 5], [3, 1]]


def write(folder: Path) -> None:
    torch.manual_seed(1)
    network = Network(CLASSES, width=32, depth=2).half().float()  # so that the stored weights are exact
    lines = [torch.randn(frames * POINTS_PER_FRAME, FEATURES).half().float() for frames in FRAMES]
    scores, losses = [], []
    for points, frames, label in zip(lines, FRAMES, LABELS, strict=True):
        padded = torch.cat([points, torch.zeros(KERNEL * POINTS_PER_FRAME, FEATURES)])
        batch = Batch(padded, torch.tensor([[0, frames, len(label), 0]]), torch.tensor(label))
        scores.append(network(batch.points, batch.inside, batch.heads)[:frames])
        scores[-1].retain_grad()
        losses.append(batch.losses(scores[-1])[0])
    torch.autograd.backward(losses)
    save_file({name: value.half() for name, value in network.state_dict().items()}, folder / "weights.safetensors")
    gradients = {name: p.grad.half() for name, p in network.named_parameters() if p.grad is not None}
    save_file(gradients, folder / "gradients.safetensors")
    save_file({str(i): points.half() for i, points in enumerate(lines)}, folder / "lines.safetensors")
    values = [
        {"label": label, "loss": loss.item(), "probabilities": s.exp().flatten().tolist(), "gradient": s.grad.flatten().tolist()}
        for label, loss, s in zip(LABELS, losses, scores, strict=True)
        if s.grad is not None
    ]
    (folder / "values.json").write_text(json.dumps(values) + "\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
