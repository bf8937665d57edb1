# HiFi-GAN V1 with a harmonic source, for a GPU. ESPnet's default sizes are V1's, and the
# upsampling follows the hop. conf/vocoder.yaml explains the keys.

generator: upsampling
generator_conf: {}
discriminator_conf: {}

mel_losses: [[1024, 80]]
loss_weights: {mel_loss: 45, adversarial_loss: 1, matching_loss: 2}
segment_frames: 64
fine_tuning: {epochs: 0.2, rate: 0.5}

batch_type: unsorted
batch_size: 16
max_epoch: 500
num_iters_per_epoch: 1000

optim: adamw
optim_conf: {lr: 0.0002, betas: [0.8, 0.99], weight_decay: 0.01}
scheduler: exponentiallr
scheduler_conf: {gamma: 0.998}
optim2: adamw
optim2_conf: {lr: 0.0002, betas: [0.8, 0.99], weight_decay: 0.01}
scheduler2: exponentiallr
scheduler2_conf: {gamma: 0.998}
grad_clip: 1000

seed: 0
num_workers: 4
log_interval: 100
keep_nbest_models: 1
best_model_criterion: [[valid, mel_loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
