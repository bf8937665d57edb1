# ESPnet's VISinger2 at the size and learning rate of its 24 kHz Opencpop config, for a GPU.

audio: {features: mel, rate: 24000, hop: 256, bands: 80}

svs: vits
svs_conf:
  generator_type: visinger2
  vocoder_generator_type: visinger2
  generator_params:
    hidden_channels: 192
    global_channels: 256
    text_encoder_blocks: 6
    text_encoder_attention_dropout_rate: 0.1
    posterior_encoder_layers: 8
    decoder_channels: 512
    decoder_upsample_scales: [8, 8, 2, 2]
    decoder_upsample_kernel_sizes: [16, 16, 4, 4]
    segment_size: 20
    text_encoder_positionwise_conv_kernel_size: 3
    use_conformer_conv_in_text_encoder: false
    posterior_encoder_kernel_size: 3
    flow_flows: -1
    use_phoneme_predictor: false
  discriminator_type: visinger2
  discriminator_params:
    follow_official_norm: false
    scale_discriminator_params: {max_groups: 256, downsample_scales: [4, 4, 4, 4]}
    multi_freq_disc_params:
      hop_length_factors: [2.5, 5, 7.5, 10, 12.5, 15]
      hidden_channels: [256, 256, 256, 256, 256]
  # The rate, hop and number of bands come from `audio`.
  mel_loss_params: {n_fft: 2048, win_length: 2048, fmin: 0, log_base: null}

batch_type: length
batch_bins: 2000  # frames
max_epoch: 200
num_iters_per_epoch: 1000

optim: adamw
optim_conf: {lr: 0.0002, betas: [0.8, 0.99], eps: 1.0e-9, weight_decay: 0.0}
scheduler: exponentiallr
scheduler_conf: {gamma: 0.998}
optim2: adamw
optim2_conf: {lr: 0.0002, betas: [0.8, 0.99], eps: 1.0e-9, weight_decay: 0.0}
scheduler2: exponentiallr
scheduler2_conf: {gamma: 0.998}
grad_clip: -1
unused_parameters: true

seed: 0
num_workers: 4
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, generator_mel_loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
