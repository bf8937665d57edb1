"""BiSinger as an ESPnet singing model."""

from typing import Any

import torch
from espnet2.svs.abs_svs import AbsSVS
from espnet2.torch_utils.device_funcs import force_gatherable
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.models.decoder import Decoder
from espnet_bisinger.models.denoiser import Denoiser
from espnet_bisinger.models.encoder import Encoder
from espnet_bisinger.models.layers import Mask, has_fast_bfloat16, mask_of
from espnet_bisinger.models.shape import Shape
from espnet_bisinger.voice.places import NEAR_EDGES, PLACE_WIDTH, frame_places
from espnet_bisinger.voice.sampler import SIGMAS, Sampler
from espnet_bisinger.voice.tokens import STYLES

Streams = dict[str, Tensor]
LOSS_WEIGHTS = {"aux_loss": 1, "movement_loss": 1, "diffusion_loss": 0.3, "duration_loss": 0.3}
EDGE_WEIGHT = 3
"""Words are told apart where phones meet, but most frames are in the middle of a vowel."""
PHONE_MULTIPLE = 16
FRAME_MULTIPLE = 32


class BiSinger(AbsSVS):
    """`lids` holds a language for each phone, `sids` a singer and a style, `pitch` log hertz."""

    spk_embed_dim = None

    def __init__(
        self,
        idim: int,
        odim: int,
        fs: int,
        hop: int,
        spks: int | None,
        langs: int | None = len(LANGUAGES),
        **shape: Any,
    ) -> None:
        """`spks` and `langs` are None where a recipe gives no such ids, as ESPnet has it."""
        super().__init__()
        self.fs, self.spks, self.langs = fs, spks, langs
        self.frame_rate = fs / hop
        sizes = Shape(**shape)
        self.encoder = Encoder(sizes, idim, langs or 1, spks or 1, len(STYLES))
        self.decoder = Decoder(sizes, PLACE_WIDTH, odim)
        self.denoiser = Denoiser(sizes, odim)
        self.register_buffer("sigmas", torch.tensor(SIGMAS, dtype=torch.float32), persistent=False)

    def forward(
        self,
        text: Tensor,
        text_lengths: Tensor,
        feats: Tensor,
        feats_lengths: Tensor,
        **streams: Any,
    ) -> tuple[Tensor, Streams, Tensor]:
        streams, feats = _round_up_lengths(streams), _padded(feats, FRAME_MULTIPLE)
        lengths = streams["duration"]["lab"]
        phone_mask, frame_mask = mask_of(lengths, text_lengths), mask_of(feats, feats_lengths)
        # ESPnet's mixed precision is for GPUs only; CPUs with bfloat16 units gain as much.
        with torch.autocast("cpu", enabled=self.training and has_fast_bfloat16()):
            hidden, log_lengths = self._encode(streams, phone_mask)
            aux, condition, places = self._decode(hidden, streams, frame_mask)
            sigma = self._draw_sigmas(len(feats))
            error = self.denoiser.error(feats, sigma, aux.detach().float(), condition, frame_mask)
        weights = frame_mask * (1 + EDGE_WEIGHT * places[..., NEAR_EDGES].sum(-1, keepdim=True))
        missed = aux - feats
        losses = {
            "aux_loss": _mean(missed.abs(), weights),
            # Movement over two frames, which regression alone would smooth away.
            "movement_loss": _mean((missed[:, 2:] - missed[:, :-2]).abs(), weights[:, 2:]),
            "diffusion_loss": _mean(error.abs(), weights),
            "duration_loss": _mean((log_lengths - lengths.log1p())[..., None] ** 2, phone_mask),
        }
        loss = torch.stack([LOSS_WEIGHTS[name] * each for name, each in losses.items()]).sum()
        stats = {name: value.detach() for name, value in {"loss": loss, **losses}.items()}
        return force_gatherable((loss, stats, len(feats)), loss.device)

    def inference(self, text: Tensor, sampler: dict | None = None, **streams: Any) -> Streams:
        """Features for labelled phone lengths and a given pitch. A packed voice sings scores."""
        batched = streams | {name: streams[name][None] for name in ("sids", "lids", "pitch")}
        hidden, _ = self._encode(batched, None)
        aux, condition, _ = self._decode(hidden, batched, None)
        features = self.sample(Sampler(**sampler or {}), aux, condition, torch.randn_like(aux))
        return {"feat_gen": features[0]}

    def phone_seconds(self, **streams: Any) -> Tensor:
        """The length that each phone would like to have."""
        return self._encode(streams, None)[1].expm1().clamp(min=1) / self.frame_rate

    def sample(
        self, sampler: Sampler, aux: Tensor, condition: Tensor, noise: Tensor, mask: Mask = None
    ) -> Tensor:
        def denoise(noisy: Tensor, sigma: float) -> Tensor:
            return self.denoiser(noisy, noisy.new_full((1, 1, 1), sigma), aux, condition, mask)

        return sampler.sample(denoise, aux, noise)

    def _encode(self, streams: dict[str, Any], mask: Mask) -> tuple[Tensor, Tensor]:
        return self.encoder(
            streams["label"]["lab"],
            streams["melody"]["lab"],
            streams["duration"]["score_syb"] / self.frame_rate,
            streams["slur"],
            streams["lids"],
            streams["sids"],
            mask,
        )

    def _decode(
        self, hidden: Tensor, streams: dict[str, Any], mask: Mask
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The auxiliary features, the denoiser's condition, and the frames' places."""
        lengths = streams["duration"]["lab"]
        rows = torch.stack([streams["label"]["lab"], streams["slur"], lengths], dim=1).cpu().numpy()
        hertz = streams["pitch"][..., 0].exp()
        placed = [frame_places(phones, slurs, own, self.frame_rate) for phones, slurs, own in rows]
        index, places = (
            _padded(pad_sequence(list(map(torch.from_numpy, arrays)), True), hertz.shape[1])
            for arrays in zip(*placed, strict=True)
        )
        index = (index + hidden.shape[1] * torch.arange(len(hidden))[:, None]).to(hidden.device)
        repeated = torch.nn.functional.embedding(index, hidden.flatten(0, 1))
        places = places.to(hidden.device)
        aux, condition = self.decoder(repeated, places, hertz, mask)
        return aux, condition, places

    def _draw_sigmas(self, count: int) -> Tensor:
        place = torch.rand(count, 1, 1, device=self.sigmas.device)
        if self.denoiser.learns_residual:
            place = place**3  # Most of the schedule is far louder than the residual.
        return self.sigmas[(place * len(SIGMAS)).long()]


def _round_up_lengths(streams: dict[str, Any]) -> dict[str, Any]:
    """Kernels are compiled for each new shape, which doubles a CPU's time unless shapes recur."""
    rounded = {name: _padded(streams[name], PHONE_MULTIPLE) for name in ("slur", "lids")}
    by_source = {
        name: {source: _padded(each, PHONE_MULTIPLE) for source, each in streams[name].items()}
        for name in ("label", "melody", "duration")
    }
    return streams | rounded | by_source | {"pitch": _padded(streams["pitch"], FRAME_MULTIPLE)}


def _padded(batch: Tensor, multiple: int) -> Tensor:
    missing = -batch.shape[1] % multiple
    return torch.cat([batch, batch.new_zeros(len(batch), missing, *batch.shape[2:])], dim=1)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() * values.shape[-1])
