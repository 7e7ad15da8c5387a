"""The network in torch, which training and prediction on a GPU share."""
