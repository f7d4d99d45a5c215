"""The pretrained models that run on this computer."""
