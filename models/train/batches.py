"""Reads finished batches from inkfit-lab, so that features exist once, in Go."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import torch
from torch import Tensor
from torch.nn import functional

from network import POINTS_PER_FRAME


@dataclass
class Batch:
    """Lines laid end to end."""

    points: Tensor  # [frames * POINTS_PER_FRAME, FEATURES]
    spans: Tensor  # [lines, 3]: first frame, frames, characters
    labels: Tensor  # every line's classes, joined

    def spread(self, per_line: Tensor) -> Tensor:
        """[..., lines] -> [..., frames, 1], with 0 between lines."""
        frames = torch.arange(len(self.points) // POINTS_PER_FRAME)
        line = torch.bucketize(frames, self.spans[:, 0].contiguous(), right=True) - 1
        inside = frames < self.spans[line, 0] + self.spans[line, 1]
        return (per_line[..., line] * inside)[..., None]

    def inside(self) -> Tensor:
        return self.spread(torch.ones(len(self.spans)))

    def losses(self, scores: Tensor) -> Tensor:
        """Each line's CTC loss, from log probabilities [frames, classes]."""
        starts, frames, characters = self.spans.T
        rows = (torch.arange(int(frames.max()))[:, None] + starts).clamp(max=len(scores) - 1)
        padded = scores.index_select(0, rows.flatten()).view(*rows.shape, -1)
        return functional.ctc_loss(padded, self.labels, frames, characters, reduction="none", zero_infinity=True)

    def rarity(self, power: float) -> Tensor:
        """A weight for each line: the mean over its characters of their count in the batch to the -power."""
        weights = self.labels.bincount()[self.labels].float() ** -power
        return torch.stack([line.mean() for line in (weights / weights.mean()).split(self.spans[:, 2].tolist())])


def read_batches(stream: IO[bytes]) -> Iterator[Batch]:
    def take(count: int, dtype: torch.dtype) -> Tensor:
        return torch.frombuffer(bytearray(stream.read(4 * count)), dtype=dtype)

    while header := stream.read(16):
        points, features, lines, characters = memoryview(header).cast("i")
        spans = take(3 * lines, torch.int32).view(lines, 3).long()
        labels = take(characters, torch.int32).long()
        yield Batch(take(points * features, torch.float32).view(points, features), spans, labels)


def from_lab(lab: str, alphabet: str, *options: str) -> Iterator[Batch]:
    with subprocess.Popen([lab, "batches", f"--alphabet={alphabet}", *options], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        yield from read_batches(process.stdout)
    if process.returncode:
        raise SystemExit(f"{lab} stopped with status {process.returncode}")
