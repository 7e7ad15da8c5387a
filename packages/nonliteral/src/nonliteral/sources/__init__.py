"""The one way from paths and pipes to tagged records, for the commands, corpus runs and Python."""
