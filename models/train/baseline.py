"""Fine-tunes a pack in plain PyTorch, as the baseline of `make bench`. Prints the seconds taken.

Usage: baseline.py PACK OUTPUT FROZEN_BLOCKS ENCODER_RATE HEAD_RATE THREADS < BATCHES
"""

import sys
import time
from pathlib import Path

import torch
from safetensors.torch import save_file

import pack
from batches import read_batches

WARM_UP_SHARE = 0.06


def main() -> None:
    folder, output, frozen, encoder_rate, head_rate, threads = sys.argv[1:]
    torch.set_num_threads(int(threads))
    network = pack.load([Path(folder)], [pack.alphabet_of(Path(folder))])
    batches = list(read_batches(sys.stdin.buffer))
    encoder = [p for name, p in network.named_parameters() if not name.startswith("head.")]
    if int(frozen):
        for layer in (network.stem, network.gather, *network.blocks[: int(frozen)]):
            layer.requires_grad_(False)
    groups = [{"params": encoder, "lr": float(encoder_rate)}, {"params": network.head.parameters(), "lr": float(head_rate)}]
    optimizer = torch.optim.Adam(groups, betas=(0.9, 0.99), eps=1e-3, fused=True)

    def share(step: int) -> float:
        progress = (step + 0.5) / len(batches)
        return min(progress / WARM_UP_SHARE, (1 - progress) / (1 - WARM_UP_SHARE))

    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, share)
    started = time.perf_counter()
    for batch in batches:
        optimizer.zero_grad()
        torch.autograd.backward(batch.losses(network(batch.points, batch.inside, batch.heads)).sum())
        optimizer.step()
        schedule.step()
    print(time.perf_counter() - started)
    save_file({name: value.half() for name, value in network.state_dict().items()}, output)


if __name__ == "__main__":
    main()
