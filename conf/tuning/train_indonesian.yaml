# CLUSTERGEN with both of the paper's improvements. clustergen/settings.py explains tts_conf.

audio: {rate: 16000, hop: 80}  # 5 ms

tts: clustergen
tts_conf:
  model: overlap_add  # Or frame, or trajectory.
  pitch_adaptive: true
  move_labels: true
