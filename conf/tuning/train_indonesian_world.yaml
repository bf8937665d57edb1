# CLUSTERGEN with WORLD's analysis and mixed excitation, on the aligner's labels.

audio: {rate: 16000, hop: 80}  # 5 ms

tts: clustergen
tts_conf:
  model: overlap_add  # Or frame, or trajectory.
  pitch_adaptive: true
  move_labels: false
