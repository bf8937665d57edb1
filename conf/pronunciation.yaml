# A small raw-text backbone (pronunciation/reader.py), and how it is taught the tag.

teachers:
  carriers: 4      # For each word; at most 50.
  most: 10000      # Carriers in all.
  spot_checks: 16  # Takes that pass the screen, and at most as many that fail, for Whisper.
lora:
  layers: '.*(mixers\.\d+\.[02]|scores|cues)'  # The names of those that get LoRA.
  steps: 1200
  batch: 24
  rate: 0.004
trial:
  each_type: 52    # Unseen words of each of the four accent types.
  compounds: 40    # Pairs of unseen words, for the phrase mark.
  known: 60        # Words that the backbone knows, to see how far a tag moves them.

# The other keys are ESPnet's.
tts: reader
tts_conf:
  text_width: 128
  text_dilations: [1, 2, 4, 1]
  phone_width: 96
  phone_dilations: [1, 2, 4, 8, 1]
  dropout: 0.15

batch_type: sorted
batch_size: 24
max_epoch: 6
num_iters_per_epoch: 500

optim: adamw
optim_conf: {lr: 0.004, betas: [0.9, 0.98], weight_decay: 0.1, fused: true}
scheduler: onecyclelr
scheduler_conf: {max_lr: 0.004, pct_start: 0.06, anneal_strategy: linear, cycle_momentum: false}
grad_clip: 1.0

seed: 0
num_workers: 0
log_interval: 250
keep_nbest_models: 1
best_model_criterion: [[valid, loss, min]]
num_att_plot: 0
use_matplotlib: false
use_tensorboard: false
