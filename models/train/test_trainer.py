import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from torch import distributed

import pack
import reference
from batches import Batch, generate
from network import FEATURES, KERNEL, POINTS_PER_FRAME, Network
from train import Trainer

ROOT = Path(__file__).parents[2]


def random_batch(*seeds):
    """One line for each seed, end to end."""
    points, spans, labels, start = [], [], [], 0
    for seed in seeds:
        random = torch.Generator().manual_seed(seed)
        frames, characters = 12 + seed % 5, 2 + seed % 3
        points += [torch.randn(frames * POINTS_PER_FRAME, FEATURES, generator=random)]
        points += [torch.zeros(KERNEL // 2 * POINTS_PER_FRAME, FEATURES)]
        spans.append([start, frames, characters, seed % 2])
        labels.append(torch.randint(1, 4, (characters,), generator=random))
        start += frames + KERNEL // 2
    return Batch(torch.cat(points), torch.tensor(spans), torch.cat(labels))


def new_trainer():
    torch.manual_seed(0)
    return Trainer(Network(4, width=16, depth=2, heads=2), ["abc", "xy"], torch.float32)


def test_a_line_scores_the_same_alone_and_in_a_batch():
    network, joined = new_trainer().network, random_batch(1, 2, 3)
    alone = [batch.losses(network(batch.points, batch.inside, batch.heads)) for batch in map(random_batch, (1, 2, 3))]
    torch.testing.assert_close(joined.losses(network(joined.points, joined.inside, joined.heads)), torch.cat(alone))


def test_training_lowers_the_loss():
    trainer = new_trainer()
    losses = [trainer.learn(random_batch(1, 2), rate=0.01) for _ in range(30)]
    assert losses[-1] < losses[0] / 5


def test_a_resumed_run_matches_an_unbroken_one(tmp_path):
    unbroken = new_trainer()
    unbroken.learn(random_batch(1), rate=0.01)
    unbroken.save(tmp_path / "checkpoint.pt")
    unbroken.learn(random_batch(2), rate=0.01)
    resumed = Trainer.resume(tmp_path / "checkpoint.pt", torch.device("cpu"), torch.float32, 0.0)
    resumed.learn(random_batch(2), rate=0.01)
    torch.testing.assert_close(resumed.average.state_dict(), unbroken.average.state_dict())


def test_rare_characters_weigh_more():
    batch = Batch(torch.zeros(0), torch.tensor([[0, 9, 4, 0], [9, 9, 1, 0]]), torch.tensor([1, 1, 1, 1, 2]))
    assert batch.rarity(0).tolist() == [1, 1]
    assert batch.rarity(0.5).tolist() == pytest.approx([5 / 6, 10 / 6])


def test_a_line_trains_only_its_own_head():
    trainer = new_trainer()
    trainer.learn(random_batch(1), rate=0.01)
    first, second = trainer.network.head.weight.grad.chunk(2)
    assert second.any() and not first.any()


def test_heads_keep_their_characters_through_a_new_alphabet_and_a_shared_encoder(tmp_path):
    latin = ROOT / "assets/packs/latin"
    shipped = pack.load([latin], [pack.alphabet_of(latin)])
    alphabets, folders = ["ßba", "a"], [tmp_path / "one", tmp_path / "two"]
    for folder, alphabet in zip(folders, alphabets, strict=True):
        folder.mkdir()
        (folder / "pack.json").write_text(json.dumps({"alphabet": alphabet, "encoder": "shared"}))
    pack.save(folders, pack.load([latin, latin], alphabets), alphabets)
    again = pack.load(folders, alphabets)
    row_of_a = shipped.head.weight[1 + pack.alphabet_of(latin).index("a")]
    torch.testing.assert_close(again.head.weight[[3, 5]], row_of_a.expand(2, -1))
    torch.testing.assert_close(again.blocks.state_dict(), shipped.blocks.state_dict())


def test_batches_arrive_from_go(tmp_path):
    lines = tmp_path / "lines.jsonl"
    lines.write_text(json.dumps({"text": "ba", "strokes": [{"x": [0, 5, 9, 20], "y": [0, 9, 0, 9]}]}))
    (batch,) = generate(str(ROOT / "bin/inkfit-batches"), ["abc"], "cpu", f"--lines={lines}", "--frames=64")
    assert batch.labels.tolist() == [2, 1]
    assert batch.points.shape == (64 * POINTS_PER_FRAME, FEATURES)
    assert batch.points[: batch.spans[0, 1] * POINTS_PER_FRAME].any()


def test_the_go_tests_reference_is_current(tmp_path):
    reference.write(tmp_path)
    fresh, stored = (json.loads((folder / "values.json").read_text()) for folder in (tmp_path, ROOT / "testdata/network"))
    for new, old in zip(fresh, stored, strict=True):
        assert new["probabilities"] == pytest.approx(old["probabilities"], abs=1e-3)


def test_two_processes_make_the_update_of_one_on_the_joined_batch(tmp_path):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--standalone", "--local-addr=127.0.0.1"]
    subprocess.run([*torchrun, __file__, str(tmp_path)], check=True, timeout=300)
    alone = new_trainer()
    alone.learn(random_batch(1, 2), rate=0.01)
    for rank in range(2):
        weights, gradients = torch.load(tmp_path / f"{rank}.pt")
        torch.testing.assert_close(gradients, [p.grad for p in alone.network.parameters()], atol=1e-6, rtol=1e-4)
        torch.testing.assert_close(weights, alone.network.state_dict(), atol=1e-4, rtol=1e-4)


if __name__ == "__main__":  # one of the two processes above
    distributed.init_process_group("gloo")
    own = new_trainer()
    own.learn(random_batch(1 + distributed.get_rank()), rate=0.01)
    result = own.network.state_dict(), [p.grad for p in own.network.parameters()]
    torch.save(result, Path(sys.argv[1]) / f"{distributed.get_rank()}.pt")
    distributed.destroy_process_group()
