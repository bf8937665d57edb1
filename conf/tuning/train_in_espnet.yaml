# For one of ESPnet's own singing recipes, whose run.sh sets the features: see docs/clusters.md.
# The model is that of conf/train.yaml. `svs_conf: {}` is the paper's size.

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

batch_type: sorted
batch_size: 6
max_epoch: 10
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

num_workers: 1
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
