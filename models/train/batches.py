"""Reads finished batches from inkfit-batches, so that features exist once, in Go."""

import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import IO

import torch
from torch import Tensor
from torch.nn import functional

from network import POINTS_PER_FRAME


@dataclass
class Batch:
    """Lines laid end to end. The spans stay on the CPU, where the loss wants them."""

    points: Tensor  # [frames * POINTS_PER_FRAME, FEATURES]
    spans: Tensor  # [lines, 4]: first frame, frames, characters, head
    labels: Tensor  # every line's classes, joined

    def __post_init__(self) -> None:
        self.starts, lengths, _, heads = self.spans.T.contiguous().to(self.points.device)
        frames = torch.arange(len(self.points) // POINTS_PER_FRAME, device=self.points.device)
        self.line = torch.bucketize(frames, self.starts, right=True) - 1  # of each frame
        self.inside = (frames < (self.starts + lengths)[self.line]).float()[:, None]
        self.heads = heads[self.line]

    def spread(self, per_line: Tensor) -> Tensor:
        """[..., lines] -> [..., frames, 1], with 0 between lines."""
        return torch.mul(per_line[..., self.line, None], self.inside)

    def losses(self, scores: Tensor) -> Tensor:
        """Each line's CTC loss, from log probabilities [frames, classes]."""
        _, frames, characters, _ = self.spans.T
        rows = (torch.arange(int(frames.max()), device=scores.device)[:, None] + self.starts).clamp(max=len(scores) - 1)
        padded = scores.index_select(0, rows.flatten()).view(*rows.shape, -1)
        return functional.ctc_loss(padded, self.labels, frames, characters, reduction="none", zero_infinity=True)

    def rarity(self, power: float) -> Tensor:
        """A weight for each line: the mean over its characters of their count in the batch to the -power."""
        weights = self.labels.bincount()[self.labels].float() ** -power
        return torch.segment_reduce(weights / weights.mean(), "mean", lengths=self.spans[:, 2].to(weights.device))


def read_batches(stream: IO[bytes], device: torch.device | str = "cpu") -> Iterator[Batch]:
    def take(count: int, dtype: torch.dtype) -> Tensor:
        values = torch.empty(count, dtype=dtype, pin_memory=str(device) != "cpu")
        stream.readinto(values.numpy())  # type: ignore[attr-defined]
        return values

    def read() -> tuple[Tensor, Tensor, Tensor] | None:
        if not (header := stream.read(16)):
            return None
        points, features, lines, characters = memoryview(header).cast("i")
        spans, labels = take(4 * lines, torch.int32).view(lines, 4), take(characters, torch.int32)
        return take(points * features, torch.float16).view(points, features), spans, labels

    with ThreadPoolExecutor(1) as reader:  # the next batch arrives while this one is learned
        coming = reader.submit(read)
        while parts := coming.result():
            coming = reader.submit(read)
            points, spans, labels = parts
            yield Batch(points.to(device, non_blocking=True).float(), spans.long(), labels.to(device, non_blocking=True).long())


def generate(program: str, alphabets: list[str], device: torch.device | str, *options: str) -> Iterator[Batch]:
    command = [program, *(f"--alphabet={alphabet}" for alphabet in alphabets), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        assert process.stdout is not None
        yield from read_batches(process.stdout, device)
    if process.returncode:
        raise SystemExit(f"{program} stopped with status {process.returncode}")
