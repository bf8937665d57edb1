"""From pronounced notes to sound, with a packed voice and without torch.

`voice` cuts notes into `phrases` of `beats` and mixes what `render` makes of each: phone lengths
(`timing`), pitch (`contour`), features (`acoustic`), samples (`vocoder`) and level (`phrasing`).
"""
