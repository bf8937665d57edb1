"""A generator with ESPnet's discriminators and losses, as ESPnet's GAN trainer wants them."""

from collections.abc import Sequence
from typing import Any

import torch
from espnet2.gan_tts.hifigan import HiFiGANMultiScaleMultiPeriodDiscriminator
from espnet2.gan_tts.hifigan.loss import (
    DiscriminatorAdversarialLoss,
    FeatureMatchLoss,
    GeneratorAdversarialLoss,
    MelSpectrogramLoss,
)
from espnet2.torch_utils.device_funcs import force_gatherable
from espnet2.train.abs_gan_espnet_model import AbsGANESPnetModel
from torch import Tensor, nn

from espnet_bisinger.models.layers import has_fast_bfloat16


class VocoderGAN(AbsGANESPnetModel):
    """`mel_losses` are pairs of a window and a number of bands."""

    def __init__(
        self,
        generator: nn.Module,
        rate: int,
        discriminator: dict[str, Any],
        mel_losses: Sequence[tuple[int, int]],
        weights: dict[str, float],
    ) -> None:
        super().__init__()
        self.generator, self.weights = generator, weights
        self.discriminator = HiFiGANMultiScaleMultiPeriodDiscriminator(**discriminator)
        self.mel_losses = nn.ModuleList(
            MelSpectrogramLoss(rate, window, window // 4, n_mels=bands, log_base=None)
            for window, bands in mel_losses
        )
        self.fooling = GeneratorAdversarialLoss(average_by_discriminators=False)
        self.telling = DiscriminatorAdversarialLoss(average_by_discriminators=False)
        self.matching = FeatureMatchLoss(average_by_layers=False, average_by_discriminators=False)
        self._generated = torch.zeros(0)

    def forward(self, forward_generator: bool = True, **batch: Any) -> dict[str, Any]:
        """The generator's turn comes first, and the discriminator then judges the same audio."""
        real = batch["samples"][:, None]
        with torch.autocast("cpu", enabled=self.training and has_fast_bfloat16()):
            if forward_generator:
                inputs = batch["features"], batch["hertz"], batch["pulses"]
                fake = self.generator(*inputs, torch.randn_like(real[:, 0]))[:, None].float()
                self._generated = fake.detach()
                losses = self._generator_losses(real, fake)
            else:
                told = self.telling(self.discriminator(self._generated), self.discriminator(real))
                losses = {"discriminator_loss": torch.stack(told).sum()}
        loss = torch.stack(
            [self.weights.get(name, 1) * each for name, each in losses.items()]
        ).sum()
        stats = {name: each.detach().float() for name, each in losses.items()}
        loss, stats, weight = force_gatherable((loss, stats, len(real)), real.device)
        return {"loss": loss, "stats": stats, "weight": weight, "optim_idx": 1 - forward_generator}

    def _generator_losses(self, real: Tensor, fake: Tensor) -> dict[str, Tensor]:
        # The trainer would throw the discriminator's gradients away, after clipping by them.
        self.discriminator.requires_grad_(False)
        on_real, on_fake = self.discriminator(real), self.discriminator(fake)
        self.discriminator.requires_grad_(True)
        with torch.autocast(real.device.type, enabled=False):
            mel_loss = torch.stack([loss(fake, real) for loss in self.mel_losses]).mean()
        return {
            "mel_loss": mel_loss,
            "adversarial_loss": self.fooling(on_fake),
            "matching_loss": self.matching(on_fake, on_real),
        }

    def collect_feats(self, **batch: Tensor) -> dict[str, Tensor]:
        return {"feats": batch["features"]}
