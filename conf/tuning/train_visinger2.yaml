# ESPnet's VISinger2, sized for a CPU, on the features of train_mel.yaml. It needs no vocoder.

audio: {features: mel, rate: 24000, hop: 240, bands: 80}

svs: vits
svs_conf:
  generator_type: visinger2
  vocoder_generator_type: visinger2
  generator_params:
    hidden_channels: 64
    global_channels: 16
    text_encoder_blocks: 1
    text_encoder_ffn_expand: 2
    text_encoder_attention_heads: 1
    text_encoder_positional_encoding_layer_type: abs_pos
    text_encoder_self_attention_layer_type: selfattn
    text_encoder_dropout_rate: 0.0
    use_macaron_style_in_text_encoder: false
    posterior_encoder_layers: 3
    n_harmonic: 16
    decoder_channels: 128
    decoder_upsample_scales: [6, 5, 4, 2]
    decoder_upsample_kernel_sizes: [12, 10, 8, 4]
    decoder_resblock_kernel_sizes: [5]
    decoder_resblock_dilations: [[1, 3]]
    segment_size: 20
    text_encoder_positionwise_conv_kernel_size: 3
    use_conformer_conv_in_text_encoder: false
    posterior_encoder_kernel_size: 3
    flow_flows: -1
    use_phoneme_predictor: false
  discriminator_type: visinger2
  discriminator_params:
    follow_official_norm: false
    scale_discriminator_params: {channels: 16, max_downsample_channels: 64, downsample_scales: [4, 4, 4]}
    periods: [2, 3]
    period_discriminator_params: {channels: 8, max_downsample_channels: 64}
    multi_freq_disc_params: {hop_length_factors: [5], hidden_channels: [32]}
  # The rate, hop and number of bands come from `audio`.
  mel_loss_params: {n_fft: 1024, win_length: 1024, fmin: 0, log_base: null}

batch_type: length
batch_bins: 500  # frames
max_epoch: 10
num_iters_per_epoch: 120

optim: adamw
optim_conf: {lr: 0.002, betas: [0.8, 0.99], weight_decay: 0.0, fused: true}
scheduler: onecyclelr
scheduler_conf: {max_lr: 0.002, pct_start: 0.06, anneal_strategy: linear, cycle_momentum: false}
optim2: adamw
optim2_conf: {lr: 0.0005, betas: [0.8, 0.99], weight_decay: 0.0, fused: true}
scheduler2: onecyclelr
scheduler2_conf: {max_lr: 0.0005, pct_start: 0.06, anneal_strategy: linear, cycle_momentum: false}
grad_clip: -1
unused_parameters: true

seed: 0
num_workers: 0
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, generator_mel_loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
