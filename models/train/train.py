"""Trains the base recognizer. Run it again with the same --run to resume.

Options that it does not know go to inkfit-batches. Under torchrun, each process takes its
own batches and all make one update.
"""

import argparse
import copy
import ctypes
import os
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, distributed
from torch._inductor import config as inductor

import pack
from batches import Batch, generate
from muon import Muon
from network import Network

WARM_UP_STEPS = 150
AVERAGE_OVER_STEPS = 600
WEIGHT_DECAY = 0.05


def parse_options() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--run", type=Path, required=True, help="folder for the checkpoint")
    add("--pack", type=Path, nargs="+", default=[Path("assets/packs/latin")], help="each gives a head its alphabet")
    add("--start", type=Path, nargs="+", help="a pack for each head, whose weights a new run starts from")
    add("--steps", type=int, default=40000, help="the step to stop at")
    add("--decay", type=float, default=0.5, help="final share of the steps over which the rate falls to 0")
    add("--rate", type=float, default=3e-3)
    add("--width", type=int, default=192)
    add("--depth", type=int, default=10)
    add("--skip-blocks", type=float, default=0.05, help="chance that a line skips a block")
    add("--rarity", type=float, default=0.0, help="weight lines by their characters' frequency to this negative power")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1)
    add("--precision", choices=["auto", "bf16", "f32"], default="auto")
    add("--compile", action=argparse.BooleanOptionalAction, default=True)
    add("--batches", default="bin/inkfit-batches")
    add("--check", help="labelled lines whose loss is printed at each checkpoint")
    add("--save-every", type=int, default=500)
    return parser.parse_known_args()


def working_type(precision: str, device: torch.device) -> torch.dtype:
    """bf16 is many times slower than f32 on a processor that has to imitate it."""
    native = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if precision == "bf16" or (precision == "auto" and native) else torch.float32


class Trainer:
    def __init__(self, network: Network, alphabets: list[str], dtype: torch.dtype, skip_blocks: float = 0.0) -> None:
        self.network, self.alphabets, self.dtype, self.skip_blocks = network, alphabets, dtype, skip_blocks
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.device = network.head.weight.device
        self.step = 0
        named = dict(network.named_parameters())
        matrices = [named.pop(name) for name in list(named) if name.endswith(("up.weight", "down.weight", "gather.weight"))]
        others = [
            {"params": [p for p in named.values() if p.ndim == rank], "weight_decay": decay}
            for rank, decay in ((1, 0), (2, WEIGHT_DECAY))
        ]
        self.optimizers = [Muon(matrices, WEIGHT_DECAY, dtype), torch.optim.AdamW(others, betas=(0.9, 0.98), fused=True)]

    def scores(self, network: Network, batch: Batch, keep: Tensor | None = None) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16):
            scores: Tensor = network(batch.points, batch.inside, batch.heads, keep)
        return scores

    def learn(self, batch: Batch, rate: float, rarity: float = 0.0) -> Tensor:
        """Makes one update, and returns the loss a character."""
        kept = torch.rand(len(self.network.blocks), len(batch.spans), device=self.device) >= self.skip_blocks
        losses = batch.losses(self.scores(self.network, batch, batch.spread(kept / (1 - self.skip_blocks))))
        loss = losses @ batch.rarity(rarity) if rarity else losses.sum()
        self.network.zero_grad()
        torch.autograd.backward(loss)
        self.mean_gradients(len(batch.labels))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate
            optimizer.step()
        self.step += 1
        with torch.no_grad():
            share = max(1 / AVERAGE_OVER_STEPS, 16 / (self.step + 15))
            torch._foreach_lerp_(list(self.average.parameters()), list(self.network.parameters()), share)
        return loss.detach() / len(batch.labels)

    def mean_gradients(self, characters: int) -> None:
        """Turns summed gradients into their mean over the characters of every process."""
        gradients = [p.grad for p in self.network.parameters() if p.grad is not None]
        if distributed.is_initialized():
            joined = torch.cat([*(g.flatten() for g in gradients), torch.tensor([characters], device=self.device)])
            distributed.all_reduce(joined)
            for gradient, total in zip(gradients, joined[:-1].split([g.numel() for g in gradients]), strict=True):
                gradient.copy_(total.view_as(gradient))
            characters = int(joined[-1])
        torch._foreach_div_(gradients, characters)

    @torch.no_grad()
    def check(self, batches: Iterable[Batch]) -> float:
        losses = [(b.losses(self.scores(self.average, b)).sum().item(), len(b.labels)) for b in batches]
        return sum(loss for loss, _ in losses) / sum(characters for _, characters in losses)

    def save(self, path: Path) -> None:
        state = {"alphabets": self.alphabets, "step": self.step, "random": torch.get_rng_state()}
        state |= {"network": self.network.state_dict(), "average": self.average.state_dict()}
        torch.save(state | {"optimizers": [o.state_dict() for o in self.optimizers]}, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    @classmethod
    def resume(cls, path: Path, device: torch.device, dtype: torch.dtype, skip_blocks: float) -> "Trainer":
        state = torch.load(path, map_location="cpu")
        trainer = cls(pack.build(state["network"], len(state["alphabets"])).to(device), state["alphabets"], dtype, skip_blocks)
        trainer.average.load_state_dict(state["average"])
        for optimizer, saved in zip(trainer.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        trainer.step = state["step"]
        torch.set_rng_state(state["random"])
        return trainer


def main() -> None:
    options, recipe = parse_options()
    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    if processes > 1:
        distributed.init_process_group("gloo")
    device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if torch.cuda.is_available() else "cpu")
    dtype = working_type(options.precision, device)
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)

    checkpoint = options.run / "checkpoint.pt"
    options.run.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        trainer = Trainer.resume(checkpoint, device, dtype, options.skip_blocks)
    else:
        alphabets = [pack.alphabet_of(folder) for folder in options.pack]
        network = Network(1 + max(map(len, alphabets)), options.width, options.depth, len(alphabets))
        if options.start:
            network = pack.load(options.start, alphabets)
        trainer = Trainer(network.to(device), alphabets, dtype, options.skip_blocks)
    if options.compile and device.type == "cpu":
        # conda-forge's compiled kernels use libsleef without linking it. That also fails PyTorch's
        # trial of vector instructions, after which it would quietly do without them.
        ctypes.CDLL("libsleef.so", ctypes.RTLD_GLOBAL)
        inductor.cpp.vec_isa_ok = True
    for block in trainer.network.blocks if options.compile else []:
        block.compile(dynamic=False)

    batches = partial(generate, options.batches, trainer.alphabets, device, *recipe)
    checks = list(batches(f"--lines={options.check}")) if options.check else []
    stream = [f"--seed={options.seed * 1000 + rank}", f"--from={trainer.step}", f"--to={options.steps}"]
    losses, started = [], time.perf_counter()
    for batch in batches(*stream):
        left = (options.steps - trainer.step) / max(1, options.decay * options.steps)
        rate = options.rate * min(1, (trainer.step + 1) / WARM_UP_STEPS, left)
        losses.append(trainer.learn(batch, rate, options.rarity))
        if rank == 0 and (trainer.step % options.save_every == 0 or trainer.step == options.steps):
            trainer.save(checkpoint)
            progress = f"step {trainer.step} loss {torch.stack(losses).mean():.4f}"
            progress += f" seconds/step {(time.perf_counter() - started) / len(losses):.3f}"
            print(progress + (f" check {trainer.check(checks):.4f}" if checks else ""), flush=True)
            losses, started = [], time.perf_counter()


if __name__ == "__main__":
    main()
