# For --init_voice, which supplies svs_conf. The audio settings must be that voice's.

audio: {features: world, rate: 24000, hop: 240, bands: 64}

svs: bisinger

batch_type: length
batch_bins: 3000  # frames
max_epoch: 2
num_iters_per_epoch: 300

optim: adamw
optim_conf: {lr: 0.001, betas: [0.9, 0.98], weight_decay: 0.0, fused: true}
scheduler: onecyclelr
scheduler_conf:
  max_lr: 0.001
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
