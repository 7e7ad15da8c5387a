"""The four methods that Liu and Hwa compare with. ``docs/idiom-fusion.md`` gives their steps."""
