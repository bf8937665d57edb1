# ESPnet's xiaoice, sized to train in minutes on a CPU, on the features of conf/train.yaml.

audio: {features: world, rate: 24000, hop: 240, bands: 64}

svs: xiaoice
svs_conf:
  duration_dim: 512
  adim: 128
  aheads: 1
  elayers: 2
  eunits: 256
  dlayers: 2
  dunits: 256
  positionwise_conv_kernel_size: 3
  transformer_dec_dropout_rate: 0.0
  transformer_dec_positional_dropout_rate: 0.0
  transformer_dec_attn_dropout_rate: 0.0
  duration_predictor_chans: 128
  postnet_layers: 3
  postnet_chans: 128
  postnet_dropout_rate: 0.0
  use_batch_norm: false  # A batch holds only one to three utterances.
  init_type: pytorch
  use_masking: true
  loss_function: FastSpeech1  # XiaoiceSing2 adds two outputs that ESPnet's inference discards.

batch_type: length
batch_bins: 1000  # frames
max_epoch: 10
num_iters_per_epoch: 500

optim: adam
optim_conf: {lr: 0.003, eps: 1.0e-6, fused: true}
scheduler: onecyclelr
scheduler_conf: {max_lr: 0.003, pct_start: 0.06, anneal_strategy: linear, cycle_momentum: false}
grad_clip: 1.0

seed: 0
num_workers: 0
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
