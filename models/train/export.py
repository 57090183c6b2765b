"""Writes a run's averaged weights into its packs. Their other files stay as they are."""

import argparse
from pathlib import Path

import torch

import pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path, required=True, help="the folder given to train.py")
    parser.add_argument("--pack", type=Path, nargs="+", default=[Path("assets/packs/latin")], help="one for each head")
    options = parser.parse_args()
    state = torch.load(options.run / "checkpoint.pt", map_location="cpu")
    pack.save(options.pack, pack.build(state["average"], len(state["alphabets"])), state["alphabets"])
    print(f"wrote step {state['step']} to", *options.pack)


if __name__ == "__main__":
    main()
