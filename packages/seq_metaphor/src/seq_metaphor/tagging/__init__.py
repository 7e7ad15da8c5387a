"""What GEB and its baselines share: inputs, the training loop, and storage."""
