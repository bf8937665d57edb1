# The paper's size and features, for a GPU. The defaults of svs_conf are the paper's.

audio: {features: mel, rate: 24000, hop: 128, bands: 80}

svs: bisinger
svs_conf: {}

batch_type: length
batch_bins: 36000  # frames
max_epoch: 900
num_iters_per_epoch: 1000

optim: adamw
optim_conf: {lr: 0.001, betas: [0.9, 0.98], weight_decay: 0.0}
scheduler: warmupsteplr
scheduler_conf: {warmup_steps: 2000, steps_per_epoch: 1000, step_size: 100, gamma: 0.5}
grad_clip: 1.0

seed: 0
num_workers: 4
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
