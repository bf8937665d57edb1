"""Sound files, and the way from samples to features (`analysis`) and back (`synthesis`)."""
