# CLUSTERGEN with moved labels, on the plain analysis.

audio: {rate: 16000, hop: 80}  # 5 ms

tts: clustergen
tts_conf:
  model: overlap_add  # Or frame, or trajectory.
  pitch_adaptive: false
  move_labels: true
