# A small BiSinger that trains in minutes on a CPU. models/shape.py explains svs_conf;
# the other keys, but for audio, are ESPnet's.

audio: {features: world, rate: 24000, hop: 240, bands: 64}

svs: bisinger
svs_conf:
  width: 192
  hidden: 384
  dropout: 0.2
  encoder_layers: 3
  encoder_kernel: 3
  duration_layers: 2
  duration_dropout: 0.2
  decoder: conv
  decoder_layers: 5
  decoder_kernel: 7
  denoiser_width: 96
  denoiser_layers: 4
  denoiser_target: residual

batch_type: length
batch_bins: 3000  # frames
max_epoch: 8
num_iters_per_epoch: 400

optim: adamw
optim_conf: {lr: 0.003, betas: [0.9, 0.98], weight_decay: 0.05, fused: true}
scheduler: onecyclelr
scheduler_conf:
  max_lr: 0.003
  pct_start: 0.06
  anneal_strategy: linear
  cycle_momentum: false
grad_clip: 1.0

seed: 0
num_workers: 0
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, aux_loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
