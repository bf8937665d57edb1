# A short run of the same method on ESPnet's stock Transformer TTS, an autoregressive
# encoder-decoder. conf/pronunciation.yaml explains the first three sections.

teachers: {carriers: 1, most: 400, spot_checks: 4}
lora:
  layers: '.*\.(linear_[qkv]|linear_out|w_[12])'
  steps: 400
  batch: 16
  rate: 0.003
trial: {each_type: 10, compounds: 4, known: 8}

tts: transformer
tts_conf:
  embed_dim: 0
  eprenet_conv_layers: 0
  adim: 96
  aheads: 2
  elayers: 2
  eunits: 192
  dlayers: 2
  dunits: 192
  dprenet_layers: 1
  dprenet_units: 64
  dprenet_dropout_rate: 0.0
  postnet_layers: 0
  positionwise_layer_type: conv1d-linear
  positionwise_conv_kernel_size: 3
  transformer_enc_attn_dropout_rate: 0.0
  transformer_dec_attn_dropout_rate: 0.0
  transformer_enc_dec_attn_dropout_rate: 0.0
  transformer_dec_dropout_rate: 0.0
  use_masking: true
  loss_type: L2
  guided_attn_loss_lambda: 10.0
  modules_applied_guided_attn: [encoder-decoder]

batch_type: sorted
batch_size: 16
max_epoch: 5
num_iters_per_epoch: 500

optim: adamw
optim_conf: {lr: 0.003, betas: [0.9, 0.98], weight_decay: 0.05, fused: true}
scheduler: onecyclelr
scheduler_conf: {max_lr: 0.003, pct_start: 0.06, anneal_strategy: linear, cycle_momentum: false}
grad_clip: 1.0

seed: 0
num_workers: 0
log_interval: 250
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
