"""The `bisinger` command: `main` has `arguments` parse the line, then runs the command's module.

`sing` and `inspect` get their `songs`, `voices` and `outputs` from the options, and every command
speaks through `messages`.
"""
