# The fast HiFi-GAN, with discriminators small enough to train on a CPU. Its audio settings are
# those of the model's config. From batch_type on, the keys are ESPnet's.

generator: filtering
generator_conf: {width: 192, hidden: 384, layers: 4}

discriminator_conf:
  scales: 1
  scale_discriminator_params:
    {kernel_sizes: [15, 21, 5, 3], channels: 16, max_downsample_channels: 64, max_groups: 1, downsample_scales: [4, 4, 4]}
  periods: [3, 5]
  period_discriminator_params: {channels: 16, max_downsample_channels: 64, downsample_scales: [3, 3, 3]}

mel_losses: [[256, 24], [1024, 100], [2048, 200]]  # window and bands
loss_weights: {mel_loss: 45, adversarial_loss: 1, matching_loss: 2}
segment_frames: 40
fine_tuning: {epochs: 0.5, rate: 0.3}  # as shares of the first training's

batch_type: unsorted
batch_size: 8
max_epoch: 6
num_iters_per_epoch: 400

optim: adamw
optim_conf: {lr: 0.002, betas: [0.8, 0.99], weight_decay: 0.01, fused: true}
scheduler: exponentiallr
scheduler_conf: {gamma: 0.6}
optim2: adamw
optim2_conf: {lr: 0.0005, betas: [0.8, 0.99], weight_decay: 0.01, fused: true}
scheduler2: exponentiallr
scheduler2_conf: {gamma: 0.6}
grad_clip: 100

seed: 0
num_workers: 0
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, mel_loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
