"""The recognizer: a strided stem, blocks of depthwise convolution and MLP, and a linear head for each script."""

import torch
from torch import Tensor, nn
from torch.nn import functional

FEATURES = 25  # values a point; ink.FeatureCount
POINTS_PER_FRAME = 6  # ink.PointsPerFrame
KERNEL = 7  # frames; lines in a batch are KERNEL // 2 frames apart
STEM_WIDTH = 96


def windows(x: Tensor, size: int, stride: int) -> Tensor:
    """[steps, width] -> [steps / stride, size * width]; each row reaches one step past its own."""
    padded = functional.pad(x, (0, 0, 1, 1))
    return torch.cat([padded[i : i + len(x) : stride] for i in range(size)], dim=1)


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.randn(KERNEL, width) / KERNEL**0.5)
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.up = nn.Linear(width, 2 * width)
        self.down = nn.Linear(2 * width, width)

    def forward(self, x: Tensor, inside: Tensor, keep: Tensor) -> Tensor:
        # A depthwise convolution, as shifted sums: compiled, they are twice as fast as conv1d.
        padded = functional.pad(x * inside, (0, 0, KERNEL // 2, KERNEL // 2))
        mixed = sum(padded[i : i + len(x)] * self.mix[i] for i in range(KERNEL))
        change: Tensor = self.down(functional.silu(self.up(self.norm(mixed))))
        return x + keep * change


class Network(nn.Module):
    def __init__(self, classes: int, width: int, depth: int, heads: int = 1) -> None:
        super().__init__()
        self.classes = classes
        self.stem = nn.Linear(4 * FEATURES, STEM_WIDTH)
        self.gather = nn.Linear(5 * STEM_WIDTH, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(depth))
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.head = nn.Linear(width, heads * classes)

    def forward(self, points: Tensor, inside: Tensor, heads: Tensor, keep: Tensor | None = None) -> Tensor:
        """[frames * POINTS_PER_FRAME, FEATURES] -> log probabilities [frames, classes].

        inside, [frames, 1], is 0 between lines, so each is read as if it stood alone.
        heads, [frames], says which head scores each frame.
        keep, [depth, frames, 1], scales each block's output, for stochastic depth.
        """
        x = functional.silu(self.stem(windows(points, 4, 2))) * inside.repeat_interleave(3, dim=0)
        x = self.gather(windows(x, 5, 3)).float()
        for i, block in enumerate(self.blocks):
            x = block(x, inside, inside if keep is None else keep[i])
        scores = self.head(self.norm(x)).view(len(x), -1, self.classes)
        return functional.log_softmax(scores.take_along_dim(heads[:, None, None], dim=1)[:, 0].float(), dim=1)
