# CLUSTERGEN's trees, singing. clustergen/settings.py explains svs_conf.

audio: {features: world, rate: 24000, hop: 240, bands: 64}  # As in train.yaml, to share its dump.

svs: clustergen
svs_conf:
  model: overlap_add  # Or frame, or trajectory.
  order: 34           # For 24 kHz, as 24 is for 16 kHz.
  move_labels: true
