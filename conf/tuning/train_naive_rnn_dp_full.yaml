# ESPnet's naive_rnn_dp at the size and learning rate of its Opencpop recipe, for a GPU.
# The features are those of train_paper.yaml, so that one vocoder serves both.

audio: {features: mel, rate: 24000, hop: 128, bands: 80}

svs: naive_rnn_dp
svs_conf:
  duration_dim: 512
  eprenet_conv_layers: 0
  elayers: 3
  eunits: 256
  dlayers: 2
  dunits: 256
  postnet_chans: 512
  init_type: pytorch
  use_masking: true

batch_type: length
batch_bins: 16000  # frames
max_epoch: 500
num_iters_per_epoch: 230

optim: adam
optim_conf: {lr: 0.001, eps: 1.0e-6}
grad_clip: 1.0

seed: 0
num_workers: 4
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
