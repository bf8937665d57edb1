# CLUSTERGEN with neither of the paper's improvements.

audio: {rate: 16000, hop: 80}  # 5 ms

tts: clustergen
tts_conf:
  model: overlap_add  # Or frame, or trajectory.
  pitch_adaptive: false
  move_labels: false
