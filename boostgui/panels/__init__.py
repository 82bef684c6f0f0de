"""The panels of settings, the run controls and the round cursor."""
