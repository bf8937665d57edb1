"""Set experiments side by side.

`systems` reads each one's results and `training_log` into tables; `page` adds charts and `clips`.
"""
