"""Tagging a whole corpus into a folder of shards, so that a run can stop anywhere and go on.

One process reads the inputs, cuts them into tasks and writes the folder. A task is the contents of
one shard, and has its name from the start, so workers may finish in any order and need no disk.

    sources -> plan -> tasks -> tagging (here, in processes, or on Ray) -> folder
"""
