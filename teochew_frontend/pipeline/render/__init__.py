"""The last stage: the string of `g2p`, or the objects of `analyze`."""
