"""The recipe's task, but each process saves its own weights and the languages that it met."""

import torch

from espnet_bisinger.training.task import BiSingerTask


class WatchedTask(BiSingerTask):
    @classmethod
    def build_model(cls, args):
        cls.model, cls.languages = super().build_model(args), set()
        cls.start = {name: each.clone() for name, each in cls.model.state_dict().items()}
        cls.model.svs.encoder.language.register_forward_pre_hook(
            lambda _, given: cls.languages.update(given[0][:, 0].tolist())
        )
        return cls.model

    @classmethod
    def main_worker(cls, args):
        super().main_worker(args)
        seen = sorted(cls.languages), cls.start, cls.model.state_dict()
        torch.save(seen, f"{args.output_dir}/rank{args.dist_rank}.pt")


WatchedTask.main()
